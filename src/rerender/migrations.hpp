// Clears finished migrations out of `.ci_support/migrations`. People put them there, so one is
// deleted only when a commit holds the very same text, and the user is always told why.
#pragma once

#include "project/project.hpp"
#include "rerender/draft.hpp"

namespace megabuild::rerender {

/// Added to the name of a finished migration in a feedstock that is not in git.
inline const std::string set_aside_suffix = ".finished";

/// Removes each finished migration that the last commit has. One that it lacks stays, with a
/// warning. Outside a git repository the file is renamed, so that nothing reads it again.
void retire_migrations(Draft& draft, const project::Project& project);

} // namespace megabuild::rerender
