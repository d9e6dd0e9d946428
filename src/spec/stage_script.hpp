#pragma once

#include "spec/overrides.hpp"
#include "spec/spec.hpp"

/// The script in a generated output: a few lines of Python that describe the stage to
/// `templates/megabuild_stage` and run it.
namespace megabuild::spec {

/// The first line of every such script. It reads RECIPE_DIR only to find `megabuild_stage`.
inline const std::string script_preamble =
    R"(import os, sys; sys.path[0] = os.environ["RECIPE_DIR"])";

/// The variant key for the macOS SDK, which the engine reads for each compiler.
inline const std::string sysroot_key = "CONDA_BUILD_SYSROOT";

/// The `build.script` that compiles a package. The core's belongs to the staging output.
yaml::Node stage_script(const Spec& spec, const Package& package, const Overrides& overrides);

} // namespace megabuild::spec
