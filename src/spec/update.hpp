#pragma once

#include "base/file_set.hpp"
#include "spec/generated.hpp"

namespace megabuild::spec {

/// Adds to `files` what brings the feedstock's `recipe/` up to date. Unless `force` is set, a file
/// that megabuild did not write, or that was edited since, is an InputError that shows the
/// difference and names the spec keys to change.
void update_recipe(FileSet& files, const Path& feedstock, const Generated& generated, bool force);

} // namespace megabuild::spec
