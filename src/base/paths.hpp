#pragma once

#include "base/files.hpp"

#include <algorithm>

/// Compares paths without asking the disk. `is_inside` in `files.hpp` follows links too.
namespace megabuild {

/// Whether `inner` is `outer` or lies in it, going by their names alone.
inline bool is_within(const Path& outer, const Path& inner) {
    return std::ranges::mismatch(outer, inner).in1 == outer.end();
}

} // namespace megabuild
