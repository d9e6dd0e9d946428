#pragma once

#include <cstddef>
#include <optional>

/// Standard output can be a terminal where standard error is not, and the reverse.
namespace megabuild::os {

/// The columns of standard output, if it is a terminal that understands escape codes.
std::optional<std::size_t> output_width();

} // namespace megabuild::os
