#pragma once

#include "cli/commands.hpp"
#include "project/project.hpp"

/// The text and the JSON of `matrix --explain`.
namespace megabuild::cli {

/// `matrix --explain`: prints where a key's values come from on each platform of `jobs`, and why it
/// splits them or not.
void explain(const project::Project& project, const std::vector<plan::Job>& jobs,
             const std::string& name, bool json);

} // namespace megabuild::cli
