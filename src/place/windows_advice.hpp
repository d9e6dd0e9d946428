#pragma once

#include "place/placing.hpp"
#include "place/windows_paths.hpp"

/// Warns before a build of the Windows limits that it would meet hours later.
namespace megabuild::place {

/// The budget for the chosen build root, with the longest path of a local source.
PathBudget path_budget(const Placing& placing);

/// Warnings about path lengths and the page file.
Strings windows_advice(const Placing& placing);

} // namespace megabuild::place
