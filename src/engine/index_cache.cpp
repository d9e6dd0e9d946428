#include "engine/index_cache.hpp"

#include "base/json.hpp"

namespace megabuild::engine {
namespace {

namespace fs = std::filesystem;

constexpr const char* never_stale = "public, max-age=315360000";

/// The engine keeps the server's headers in a file beside each index.
std::vector<Path> header_files(const Path& folder) {
    std::vector<Path> files;
    for (const auto& entry : fs::directory_iterator(folder / "repodata"))
        if (entry.path().string().ends_with(".info.json")) files.push_back(entry);
    return files;
}

} // namespace

void open_index_cache(const Path& folder, const Path& package_cache) {
    fs::create_directories(folder / "repodata");
    // The shards of an index are named by their content, so any run may share them.
    for (const char* shared : {"pkgs", "repodata/shards-v1"}) {
        fs::create_directories(package_cache / shared);
        fs::remove_all(folder / shared);
        fs::create_directory_symlink(package_cache / shared, folder / shared);
    }
    // An engine that is ended during a fetch leaves its part behind.
    for (const auto& entry : fs::directory_iterator(folder / "repodata"))
        if (entry.path().filename().string().starts_with(".tmp")) fs::remove(entry);
    write_atomically(folder / "opened", "");
    for (const Path& file : header_files(folder)) {
        if (json::Json headers = json::read_object(file); headers["cache_control"] == never_stale) {
            headers.erase("cache_control");
            write_atomically(file, json::text_of(headers));
        }
        fs::last_write_time(file, fs::last_write_time(folder / "opened") - std::chrono::hours(1));
    }
}

void hold_indexes(const Path& folder) {
    for (const Path& file : header_files(folder)) {
        json::Json headers = json::read_object(file);
        if (headers.empty() || headers["cache_control"] == never_stale ||
            fs::last_write_time(file) < fs::last_write_time(folder / "opened"))
            continue;
        headers["cache_control"] = never_stale;
        // Without it, the engine checks an index by its size, and does not read all of it.
        headers.erase("blake2_hash");
        write_atomically(file, json::text_of(headers));
    }
}

} // namespace megabuild::engine
