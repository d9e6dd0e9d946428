#pragma once

#include "run/stage.hpp"
#include "run/workspace.hpp"

namespace megabuild::cli {

/// A dry run's table: what each stage would do, and why.
std::string plan_text(const run::Stages& stages);
/// The table and the verdict that end a build.
std::string summary_text(const run::Stages& stages, const run::Workspace& workspace,
                         double seconds);

} // namespace megabuild::cli
