#include "run/compiler_cache.hpp"

#include "base/error.hpp"
#include "base/json.hpp"
#include "os/machine.hpp"
#include "place/variables.hpp"

#include <thread>
#include <utility>

namespace megabuild::run {
namespace {

namespace fs = std::filesystem;
using json::Json;

constexpr std::chrono::seconds between_looks{2}, patience_with_store{8};
constexpr const char* address_variable =
    os::is_windows ? "SCCACHE_SERVER_PORT" : "SCCACHE_SERVER_UDS";

long long total(const Json& by_language) {
    long long sum = 0;
    for (const auto& count : by_language.at("counts")) sum += count.get<long long>();
    return sum;
}

} // namespace

CompilerCache::CompilerCache(Path program, const state::Store& kept, Path socket_folder)
    : program_(std::move(program)), state_(kept), socket_folder_(std::move(socket_folder)) {}

CompilerCache::~CompilerCache() {
    // A client that lost our server starts another on the same socket, and this stops that one too.
    try {
        if (address_.is_taken()) os::run_captured(command({"--stop-server"}));
    } catch (const Failure&) {
        kill();
    }
}

std::unique_ptr<CompilerCache> CompilerCache::for_side_lane(const Lane& lane) const {
    const Path sockets = socket_folder_ / std::to_string(lane.number());
    os::remove_folder(sockets);
    fs::create_directory(sockets);
    auto cache = std::make_unique<CompilerCache>(program_, state_, sockets);
    cache->use(store_, size_);
    cache->lane_ = lane;
    cache->has_launcher_ = true;
    return cache;
}

void CompilerCache::stop_if_local() {
    if (!has_outside_store()) kill();
}

void CompilerCache::use(ci::CacheStore store, std::string size) {
    store_ = std::move(store);
    size_ = std::move(size);
}

void CompilerCache::ensure_running() {
    if (server_ && !server_->exit_status()) return;
    if (address_.is_taken()) os::run_captured(command({"--stop-server"}));
    if (!std::exchange(has_launcher_, true)) {
        fs::create_directories(launcher().parent_path());
        fs::remove(launcher());
        fs::copy_file(program_, launcher());
    }
    write_atomically(socket_folder_ / "no-settings", "");
    fs::remove(server_log());
    fs::create_directories(workspace_.temp() / "sccache");
    if (start_server()) return;
    if (has_outside_store()) {
        give_up_store();
        if (start_server()) return;
    }
    throw Failure("the sccache server did not start; see " + server_log().string());
}

void CompilerCache::watch() {
    if (!server_ || !has_outside_store()) return;
    const Time now = std::chrono::steady_clock::now();
    if (!probe_) {
        if (now - last_look_ < between_looks) return;
        last_look_ = now;
        const Counts before = std::exchange(at_last_look_, counts().value_or(at_last_look_));
        // Compiles that end, and whose objects are stored, are proof enough.
        if (at_last_look_.hits + at_last_look_.writes > before.hits + before.writes) return;
        probe_address_.clear();
        probe_.emplace(server_command(probe_address_), socket_folder_ / "probe.log");
    } else if (probe_address_.is_taken()) {
        probe_.reset();
    } else if (probe_->exit_status() || now - last_look_ > patience_with_store) {
        probe_.reset();
        of_earlier_servers_ = counts().value_or(at_last_look_);
        give_up_store();
        // A client that loses its server compiles by itself.
        if (!start_server()) server_.reset();
    }
}

void CompilerCache::kill() {
    probe_.reset();
    // The server answers a client first, and stores the object afterwards.
    const Time deadline = std::chrono::steady_clock::now() + patience_with_store;
    while (server_ && std::chrono::steady_clock::now() < deadline) {
        const auto now = counts();
        if (!now || now->writes + now->write_errors >= now->misses) break;
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
    server_.reset();
}

bool CompilerCache::has_outside_store() const {
    return store_.kind == ci::CacheStore::Kind::service || store_.kind == ci::CacheStore::Kind::own;
}

void CompilerCache::give_up_store() {
    state_.notify("the compiler cache '" + store_.address +
                  "' cannot be reached or refuses us, so this build uses " +
                  workspace_.cache.string());
    store_ = {};
}

bool CompilerCache::start_server() {
    server_.reset();
    address_.clear();
    server_.emplace(server_command(address_), server_log());
    // It tries its store before it listens.
    const Time deadline = std::chrono::steady_clock::now() +
                          (has_outside_store() ? patience_with_store : std::chrono::minutes(2));
    while (!address_.is_taken()) {
        if (server_->exit_status() || std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return true;
}

os::Command CompilerCache::server_command(const os::ServerAddress& address) const {
    os::Command server = command({});
    server.swaps = lane_.swaps();
    auto& variables = server.environment;
    const bool is_own = store_.kind == ci::CacheStore::Kind::own;
    if (is_own) variables["SCCACHE_CONF"] = std::nullopt;
    for (const auto& [name, value] : os::environment_variables())
        if (has_item(store_.credentials, name) ||
            (is_own && name.starts_with("SCCACHE_") && !variables[name]))
            variables[name] = value;
    if (!store_.config_file.empty()) variables["SCCACHE_CONF"] = store_.config_file;
    for (const auto& [name, value] : store_.variables) variables[name] = value;
    for (const auto& [name, folder] : place::temp_variables(workspace_.temp() / "sccache"))
        variables[name] = folder;
    variables["MAKEFLAGS"] = variables["SCCACHE_LOG"] = variables["SCCACHE_SERVER_PORT"] =
        std::nullopt;
    variables[address_variable] = address.text();
    variables["SCCACHE_START_SERVER"] = variables["SCCACHE_NO_DAEMON"] = "1";
    variables["SCCACHE_IDLE_TIMEOUT"] = "0";
    return server;
}

Path CompilerCache::launcher() const {
    return workspace_.root / "bin" / (os::is_windows ? "sccache.exe" : "sccache");
}

std::map<std::string, std::string> CompilerCache::client_environment() const {
    std::map<std::string, std::string> variables{
        {address_variable, address_.text()},
        {"SCCACHE_CONF", (socket_folder_ / "no-settings").string()},
        {"SCCACHE_DIR", workspace_.objects().string()},
        {"SCCACHE_IDLE_TIMEOUT", "60"},
        {"SCCACHE_IGNORE_SERVER_IO_ERROR", "1"},
        // Direct mode skips the preprocessor, and so misses a new header that hides an old one.
        {"SCCACHE_DIRECT", "false"},
    };
    if (!size_.empty()) variables["SCCACHE_CACHE_SIZE"] = size_;
    if (const char* size = std::getenv("SCCACHE_CACHE_SIZE"))
        variables["SCCACHE_CACHE_SIZE"] = size;
    return variables;
}

std::optional<CompilerCache::Counts> CompilerCache::counts() const {
    const auto answer = os::run_captured(command({"--show-stats", "--stats-format=json"}));
    const Json parsed = Json::parse(answer.output, nullptr, false);
    if (answer.status != 0 || !parsed.contains("stats")) return std::nullopt;
    const Json& stats = parsed["stats"];
    const Counts& earlier = of_earlier_servers_;
    // What an earlier server had not written is lost, so all its misses count as written.
    return Counts{.hits = earlier.hits + total(stats.at("cache_hits")),
                  .misses = earlier.misses + total(stats.at("cache_misses")),
                  .writes = earlier.misses + stats.value("cache_writes", 0LL),
                  .write_errors = stats.value("cache_write_errors", 0LL)};
}

std::uint64_t CompilerCache::memory() const {
    return server_ ? server_->memory() : 0;
}

os::Command CompilerCache::command(const Strings& arguments) const {
    os::Command result{.arguments = {program_.string()}};
    result.arguments.insert(result.arguments.end(), arguments.begin(), arguments.end());
    for (const auto& [name, value] : os::environment_variables())
        if (name.starts_with("SCCACHE_")) result.environment[name] = std::nullopt;
    for (const auto& [name, value] : client_environment()) result.environment[name] = value;
    return result;
}

} // namespace megabuild::run
