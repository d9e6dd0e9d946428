#include "engine/test_cache.hpp"

#include "os/folders.hpp"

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

} // namespace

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
