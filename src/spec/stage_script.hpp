#pragma once

#include "spec/overrides.hpp"
#include "spec/spec.hpp"

namespace megabuild::spec {

enum class Stage { core, bindings };

/// The stage's section of the spec.
const yaml::Node& section(const Spec& spec, Stage stage);

bool builds_wheel(const Spec& spec, Stage stage);

/// An output's `build.script`, which describes the stage to `templates/megabuild_stage` and runs
/// it.
yaml::Node stage_script(const Spec& spec, Stage stage, const Overrides& overrides);

} // namespace megabuild::spec
