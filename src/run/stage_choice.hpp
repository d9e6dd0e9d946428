#pragma once

#include "run/stage.hpp"

namespace megabuild::run {

/// What `build --stage` takes.
inline const Strings stage_choices{"core", "bindings", "build", "test", "verify"};

/// The stages that a choice stands for, and all of them for an empty one. Throws InputError unless
/// the stages that come before them are finished.
Stages choose_stages(Stages all, const std::string& choice, bool with_tests);

} // namespace megabuild::run
