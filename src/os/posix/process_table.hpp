#pragma once

#include <cstdint>
#include <sys/types.h>
#include <vector>

/// What POSIX has no call for. Linux and macOS each answer in their own way.
namespace megabuild::os {

/// Those of every user.
std::vector<pid_t> all_processes();
/// Whether it is gone or a zombie. Only then are its files closed and its locks free.
bool has_died(pid_t process);
/// In bytes.
std::uint64_t resident_memory(pid_t process);

} // namespace megabuild::os
