#include "os/posix/session.hpp"

#include "base/error.hpp"
#include "os/posix/process_table.hpp"

#include <array>
#include <csignal>
#include <fcntl.h>
#include <set>
#include <unistd.h>

namespace megabuild::os {
namespace {

/// Carries a session's number when it starts, and its negative when it has ended.
int watcher_pipe = -1;

void kill_members(int session) {
    constexpr int most_rounds = 500;
    // A member may fork between the listing and the signal.
    for (int round = 0; round < most_rounds; ++round) {
        bool any_alive = false;
        for (const pid_t process : all_processes()) {
            if (getsid(process) != session) continue;
            any_alive |= !has_died(process);
            kill(process, SIGKILL);
        }
        if (!any_alive) return;
        usleep(10'000);
    }
}

void tell_watcher(int message) {
    [[maybe_unused]] const auto written = write(watcher_pipe, &message, sizeof message);
}

void watch(int pipe) {
    std::set<int> sessions;
    for (int message = 0; read(pipe, &message, sizeof message) == sizeof message;) {
        if (message > 0)
            sessions.insert(message);
        else
            sessions.erase(-message);
    }
    for (const int session : sessions) kill_members(session);
}

} // namespace

Survivor start_survivor(const std::function<void(int)>& work) {
    std::array<int, 2> ends{};
    const pid_t child = pipe(ends.data()) == 0 ? fork() : -1;
    if (child < 0) throw Failure("cannot start another process");
    close(ends[child == 0 ? 1 : 0]);
    if (child == 0) {
        // In a session of its own, it does not get the terminal's Ctrl-C.
        setsid();
        for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) close(stream);
        work(ends[0]);
        _exit(0);
    }
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    return {child, ends[1]};
}

void start_watcher() {
    if (watcher_pipe < 0) watcher_pipe = start_survivor(watch).pipe;
}

void enter_watched_session() {
    tell_watcher(setsid());
}

void end_session(int session) {
    kill_members(session);
    tell_watcher(-session);
}

std::uint64_t session_memory(int session) {
    std::uint64_t total = 0;
    for (const pid_t process : all_processes())
        if (getsid(process) == session) total += resident_memory(process);
    return total;
}

} // namespace megabuild::os
