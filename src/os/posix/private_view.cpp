#include "os/posix/private_view.hpp"

#include <format>
#include <unistd.h>

#ifdef __linux__
#include <fcntl.h>
#include <sched.h>
#include <sys/mount.h>
#endif

namespace megabuild::os {

PrivateView::PrivateView(std::vector<Swap> swaps)
    : swaps_(std::move(swaps)), user_map_(std::format("{0} {0} 1", geteuid())),
      group_map_(std::format("{0} {0} 1", getegid())) {}

void PrivateView::enter() const {
    if (swaps_.empty() || mount_all()) return;
    constexpr std::string_view message = "megabuild: this system refuses a mount namespace\n";
    [[maybe_unused]] const auto written = write(STDERR_FILENO, message.data(), message.size());
    _exit(125);
}

#ifdef __linux__
bool PrivateView::mount_all() const {
    const auto set = [](const char* file, std::string_view text) {
        return write(open(file, O_WRONLY | O_CLOEXEC), text.data(), text.size()) > 0;
    };
    // Only root may mount, but anyone may in a user namespace. The user's own ids stay the same.
    const bool has_namespace =
        unshare(CLONE_NEWNS) == 0 ||
        (unshare(CLONE_NEWUSER | CLONE_NEWNS) == 0 && set("/proc/self/setgroups", "deny") &&
         set("/proc/self/uid_map", user_map_) && set("/proc/self/gid_map", group_map_));
    // Keeps these mounts from reaching any other process.
    if (!has_namespace || mount(nullptr, "/", nullptr, MS_REC | MS_SLAVE, nullptr) != 0)
        return false;
    return std::ranges::all_of(swaps_, [](const Swap& swap) {
        return mount(swap.folder.c_str(), swap.seen_at.c_str(), nullptr, MS_BIND, nullptr) == 0;
    });
}
#else
bool PrivateView::mount_all() const {
    return false;
}
#endif

} // namespace megabuild::os
