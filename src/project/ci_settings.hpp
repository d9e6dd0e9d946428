// Finds megabuild's CI settings for a feedstock. A rerender writes CI files from them, and a build
// takes its compiler cache from them.
#pragma once

#include "ci/settings.hpp"
#include "project/project.hpp"

namespace megabuild::project {

/// `ci` of the spec, or else `megabuild` of `conda-forge.yml`, or else the defaults. Throws
/// InputError if both are there, or for a bad setting.
ci::Settings ci_settings(const Project& project);

/// The feedstock's `conda-forge.yml`, parsed. Nothing if it has none.
std::optional<yaml::Node> forge_file(const Project& project);

} // namespace megabuild::project
