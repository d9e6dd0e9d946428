#pragma once

#include "base/yaml_writer.hpp"
#include "spec/overrides.hpp"
#include "spec/spec.hpp"

/// Writes a spec as the `recipe.yaml` that plain rattler-build can build.
namespace megabuild::spec {

/// A staging output that compiles the core, then one output for each package.
yaml::Written recipe_file(Spec spec, const Overrides& overrides);

} // namespace megabuild::spec
