#pragma once

#include "base/yaml_writer.hpp"
#include "spec/overrides.hpp"
#include "spec/spec.hpp"

namespace megabuild::spec {

/// `recipe.yaml`: a staging output that compiles the core, the core's package, the bindings, a
/// metapackage and the suite.
yaml::Written recipe_file(Spec spec, const Overrides& overrides);

} // namespace megabuild::spec
