#pragma once

#include <cstdint>

/// POSIX sessions hold a command's processes together. Process groups would not: Ninja makes one
/// for each compile.
namespace megabuild::os {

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
