#pragma once

#include "base/files.hpp"

/// Measures a local source, for the check against Windows' limit on a path's length.
namespace megabuild::place {

/// The longest path that the engine would copy from a source folder, from its top. Empty if there
/// is none.
std::string longest_path_in(const Path& top);

} // namespace megabuild::place
