#pragma once

#include "place/history.hpp"

/// Finds and removes the folders that megabuild marked as a feedstock's.
namespace megabuild::place {

using MarkedFolders = std::set<std::pair<Part, Path>>;

/// The marked folders that the history lists, and those in a build root that it may not know.
/// `build_root` is one more root to look in, or empty.
MarkedFolders folders_to_clean(const Path& feedstock, const History& history,
                               const Path& build_root, bool with_caches);
/// Throws Failure, and removes nothing, if a build is using one of them.
void remove_marked(const MarkedFolders& folders);

} // namespace megabuild::place
