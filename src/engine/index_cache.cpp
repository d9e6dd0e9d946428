#include "engine/index_cache.hpp"

#include "base/json.hpp"
#include "base/text.hpp"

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

/// What an engine leaves when it is ended while it fetches an index or unpacks a package.
void remove_unfinished_fetches(const Path& folder) {
    for (const auto& entry : fs::directory_iterator(folder / "repodata"))
        if (entry.path().filename().string().starts_with(".tmp")) fs::remove(entry);
    // Other builds share the packages, and may be unpacking one now.
    const auto long_ago = fs::file_time_type::clock::now() - std::chrono::hours(24);
    for (const auto& entry : fs::directory_iterator(folder / "pkgs")) {
        const std::string name = entry.path().filename().string();
        if (std::error_code not_ours; name.starts_with('.') && has_text(name, "-") &&
                                      entry.is_directory(not_ours) &&
                                      entry.last_write_time(not_ours) < long_ago)
            fs::remove_all(entry, not_ours);
    }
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
    remove_unfinished_fetches(folder);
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
