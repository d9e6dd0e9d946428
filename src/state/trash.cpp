#include "state/trash.hpp"

#include "base/paths.hpp"
#include "os/folders.hpp"

#include <random>

namespace megabuild::state {

void Trash::discard(const Path& folder) {
    namespace fs = std::filesystem;
    if (!fs::exists(fs::symlink_status(folder))) return;
    const auto home =
        std::ranges::find_if(homes_, [&](const Path& top) { return is_within(top, folder); });
    const Path moved = *home / "trash" / std::to_string(std::random_device()());
    std::error_code full_or_in_use;
    fs::create_directories(moved.parent_path(), full_or_in_use);
    fs::rename(folder, moved, full_or_in_use);
    if (full_or_in_use) return os::remove_folder(folder);
    std::erase_if(removals_, [](const std::future<void>& removal) {
        return removal.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    });
    removals_.push_back(std::async(std::launch::async, os::remove_folder, moved));
}

bool Trash::empty() {
    const bool was_waiting = !removals_.empty();
    removals_.clear();
    for (const Path& home : homes_) os::remove_folder(home / "trash");
    return was_waiting;
}

} // namespace megabuild::state
