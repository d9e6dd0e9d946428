#pragma once

#include <cstdint>
#include <functional>

/// POSIX sessions hold a command's processes together. Process groups would not: Ninja makes one
/// for each compile.
namespace megabuild::os {

/// A process that outlives megabuild, and the end of a pipe to it. It reads the pipe's end when
/// megabuild dies.
struct Survivor {
    int process = -1, pipe = -1;
};

/// `work` gets the pipe's other end. Throws Failure.
Survivor start_survivor(const std::function<void(int pipe)>& work);

/// Starts, once, a process that ends every watched session when megabuild dies. It shares the locks
/// that megabuild holds by then, so the next run cannot begin before those processes are gone.
void start_watcher();
/// For a new child, between fork and exec.
void enter_watched_session();
/// Kills all processes of a session and waits until none runs.
void end_session(int session);
/// The resident memory of all its processes, in bytes.
std::uint64_t session_memory(int session);

} // namespace megabuild::os
