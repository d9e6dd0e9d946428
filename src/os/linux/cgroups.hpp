#pragma once

#include "base/files.hpp"
#include "os/machine.hpp"

/// A container's limits, in either version of control groups. `root` is the folder that holds proc/
/// and sys/.
namespace megabuild::os {

/// The machine's memory, cut down to what this process's groups allow.
Memory memory_under(const Path& root);
/// The cores' worth of time that they allow, rounded up.
std::optional<unsigned> core_quota_under(const Path& root);

} // namespace megabuild::os
