#pragma once

#include "os/volumes.hpp"

/// Linux's table of mounts, read from text so that tests can supply their own.
namespace megabuild::os {

/// One line of the table.
struct Mount {
    /// Without its size.
    Volume volume;
    /// It is one of the kernel's views, such as /proc, or belongs to the system, such as /boot.
    bool is_for_the_system = false;
};

/// The mounts in the text of /proc/self/mountinfo, less those that a later one covers.
std::vector<Mount> parse_mounts(std::string_view mountinfo);

} // namespace megabuild::os
