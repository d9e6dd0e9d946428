#include "base/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

namespace megabuild::log {
namespace {

spdlog::logger& logger() {
    static spdlog::logger instance = [] {
        spdlog::logger made("megabuild", std::make_shared<spdlog::sinks::stderr_sink_st>());
        made.set_pattern("%v");
        return made;
    }();
    return instance;
}

} // namespace

void set_verbose(bool verbose) {
    logger().set_level(verbose ? spdlog::level::debug : spdlog::level::info);
}

void debug(std::string_view message) {
    logger().log(spdlog::level::debug, message);
}

void note(std::string_view message) {
    logger().log(spdlog::level::info, message);
}

void warn(std::string_view message) {
    logger().log(spdlog::level::warn, "warning: " + std::string(message));
}

} // namespace megabuild::log
