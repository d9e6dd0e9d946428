#pragma once

#include "run/context.hpp"

#include <nlohmann/json_fwd.hpp>

namespace megabuild::run {

/// The state of a recipe's sources, given as a JSON list in `recipe.yaml`'s form: the files of a
/// path, the content of each patch, and the commit that a git branch or tag is at. A URL needs
/// none, as the recipe has its checksum.
Manifest source_manifest(const nlohmann::json& sources, const Path& recipe_folder,
                         Context& context);

} // namespace megabuild::run
