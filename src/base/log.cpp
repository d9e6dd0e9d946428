#include "base/log.hpp"

#include "base/colour.hpp"
#include "base/url.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/base_sink.h>
#include <spdlog/sinks/basic_file_sink.h>
#include <spdlog/sinks/ringbuffer_sink.h>

#include <cstdio>

namespace megabuild::log {
namespace {

namespace sinks = spdlog::sinks;

/// Standard error, where the word that names a warning or an error has a colour.
class TerminalSink final : public sinks::base_sink<spdlog::details::null_mutex> {
    void sink_it_(const spdlog::details::log_msg& message) override {
        std::string text(message.payload.data(), message.payload.size());
        const auto paint = [&](std::string_view word, Colour colour) {
            const auto at = text.find(word);
            if (at < text.find('\n'))
                text.replace(at, word.size(), painted(word, colour, Stream::messages));
        };
        if (message.level == spdlog::level::warn) paint("warning:", Colour::yellow);
        if (message.level == spdlog::level::err)
            paint(text.starts_with("failed") ? "failed" : "error:", Colour::red);
        text += '\n';
        std::fwrite(text.data(), 1, text.size(), stderr);
    }

    void flush_() override { std::fflush(stderr); }
};

struct Log {
    Log() {
        terminal->set_level(spdlog::level::info);
        logger.set_level(spdlog::level::debug);
        logger.flush_on(spdlog::level::debug);
        // A full disk is reported by the build, and must not be reported for each line too.
        logger.set_error_handler([](const std::string&) {});
    }

    std::shared_ptr<sinks::sink> terminal = std::make_shared<TerminalSink>();
    /// Holds the messages from before there is a file.
    std::shared_ptr<sinks::ringbuffer_sink_st> early =
        std::make_shared<sinks::ringbuffer_sink_st>(1000);
    spdlog::logger logger{"megabuild", {terminal, early}};
    Strings secrets;
};

Log& the_log() {
    static Log log;
    return log;
}

void write(spdlog::level::level_enum level, std::string_view message) {
    the_log().logger.log(level, redacted(std::string(message), the_log().secrets));
}

} // namespace

void set_verbose(bool verbose) {
    the_log().terminal->set_level(verbose ? spdlog::level::debug : spdlog::level::info);
}

void keep_in(const Path& file) {
    const auto sink = std::make_shared<sinks::basic_file_sink_st>(file.string(), true);
    sink->set_pattern("%T.%e %-7l %v");
    for (const auto& message : the_log().early->last_raw()) sink->log(message);
    the_log().logger.sinks().back() = sink;
}

void hide(const Strings& secrets) {
    for (const auto& secret : secrets) add_once(the_log().secrets, secret);
}

void debug(std::string_view message) {
    write(spdlog::level::debug, message);
}

void note(std::string_view message) {
    write(spdlog::level::info, message);
}

void warn(std::string_view message) {
    write(spdlog::level::warn, "warning: " + std::string(message));
}

void error(std::string_view message) {
    write(spdlog::level::err, message);
}

} // namespace megabuild::log
