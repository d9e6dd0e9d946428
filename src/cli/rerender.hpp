#pragma once

#include "base/file_set.hpp"
#include "cli/commands.hpp"
#include "project/project.hpp"

namespace megabuild::cli {

/// What `rerender --check` would report.
std::vector<FileSet::Change> rerender_changes(const project::Project& project,
                                              const std::vector<plan::Job>& jobs);

} // namespace megabuild::cli
