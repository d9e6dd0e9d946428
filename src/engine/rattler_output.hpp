#pragma once

#include "base/files.hpp"
#include "engine/output.hpp"

/// Reads what rattler-build prints and stores. The forms are the same from 0.63 to 0.74.
namespace megabuild::engine {

/// The outputs in what `--render-only` prints.
std::vector<Output> read_rendering(const std::string& printed);
/// The solve of each output in what `--render-only --with-solve` prints, by the output's name.
std::map<std::string, Solve> read_solves(const std::string& printed);
/// The environments in which a package was built, from the record inside it.
Environments read_package_environments(const Path& package);
/// The environments in a staging tree's `metadata.json`.
Environments read_tree_environments(const Path& metadata);

/// A list of sources for `recipe.yaml`, as JSON, with new locations. A path that was changed is a
/// copy which holds only the files that are wanted, so no ignore rule applies to it.
std::string sources_text(const std::vector<Source>& sources, const Strings& locations);

} // namespace megabuild::engine
