#include "engine/test_cache.hpp"

#include "os/folders.hpp"

#include <fstream>
#include <set>
#include <thread>

namespace megabuild::engine {
namespace {

namespace fs = std::filesystem;

bool close_own_cache(const Path& package, const Path& temp) {
    for (const auto& entry : fs::directory_iterator(temp)) {
        if (!entry.is_directory() || !fs::exists(entry / package.stem())) continue;
        // The engine holds this lock while it installs, and may be writing there then.
        const os::FileLock lock(entry / Path(".cache.lock"));
        if (!lock.try_take()) return false;
        fs::permissions(entry, fs::perms::owner_read | fs::perms::owner_exec);
        return true;
    }
    return false;
}

/// From the rows of the engine's tables, each as its folder in the cache is named.
std::set<std::string> installed_packages(const Path& log) {
    std::set<std::string> names;
    std::ifstream lines(log, std::ios::binary);
    for (std::string line; std::getline(lines, line);) {
        if (!has_text(line, "┆") || has_text(line, "/")) continue;
        if (const Strings words = split_words(line);
            words.size() > 6 && words[0] == "│" && words[2] == "┆")
            names.insert(words[1] + "-" + words[3] + "-" + words[5]);
    }
    return names;
}

bool was_written_since(const Path& folder, fs::file_time_type start) {
    const auto now = fs::file_time_type::clock::now();
    std::error_code vanished;
    for (fs::recursive_directory_iterator entry(folder, vanished), end; entry != end;
         entry.increment(vanished))
        if (!entry->is_symlink(vanished) && entry->is_regular_file(vanished))
            if (const auto time = entry->last_write_time(vanished); start <= time && time <= now)
                return true;
    return false;
}

} // namespace

Strings drop_spoiled_packages(const Path& packages, const Path& log, fs::file_time_type start) {
    Strings spoiled;
    for (const auto& name : installed_packages(log)) {
        if (!was_written_since(packages / name, start)) continue;
        const os::FileLock lock(packages / ".cache.lock");
        lock.wait();
        os::remove_folder(packages / name);
        spoiled.push_back(name);
    }
    return spoiled;
}

void lead_test_to_package_cache(const std::stop_token& stop, const Path& package,
                                const Path& temp) {
    try {
        // The engine's solve leaves about a tenth of a second.
        while (!stop.stop_requested() && !close_own_cache(package, temp))
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
    } catch (const std::runtime_error&) {
        // The test is then only slower.
        return;
    }
}

} // namespace megabuild::engine
