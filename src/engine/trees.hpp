#pragma once

#include "base/files.hpp"
#include "engine/output.hpp"

/// How rattler-build stores what a staging output compiled. The layout is private to the engine,
/// so a folder that is not in it is refused. Each function takes the folder of one tree.
namespace megabuild::engine {

/// Where the engine looks for a tree, and stores a new one.
Path tree_slot(const Path& engine_folder);
/// Where a generated recipe's script keeps the source and the build tree, out of the engine's
/// sight.
Path parking_place(const Path& tree);
/// Lets the engine see the parked files whose paths start with one of these texts.
void show_parked_files(const Path& tree, const Strings& starts);

/// Whether the engine would restore it whole. Throws Failure for a layout that we do not know.
bool tree_is_whole(const Path& tree);
/// The files that its script installed, by path from the prefix.
Strings tree_files(const Path& tree);
/// The environments in which it was compiled. It has several if the engine compiled it for several
/// variants.
std::vector<Environments> tree_environments(const Path& tree);

} // namespace megabuild::engine
