#pragma once

#include "base/yaml.hpp"

/// conda-forge's bot writes a whole `recipe.yaml` anew, and merges neighbouring items of a list
/// whose conditions are equal, opposite, or a part of one another. None of that is an edit.
namespace megabuild::spec {

/// A tree that is the same before and after such a rewrite. Each item of a list stands alone, with
/// all the conditions that it is under. Throws InputError for a condition that does not parse.
yaml::Node normal_form(yaml::Node node);

} // namespace megabuild::spec
