#pragma once

#include "cli/commands.hpp"
#include "project/project.hpp"

namespace megabuild::cli {

/// Throws InputError if a lint that is an error holds for these jobs, or if the feedstock has a
/// faulty rule.
void refuse_certain_failure(const project::Project& project, const std::vector<plan::Job>& jobs);

} // namespace megabuild::cli
