// Decides which of the providers' files a rerender writes, removes or leaves to their owners. The
// user's files always stay, and conda-smithy's stay until the feedstock is adopted.
#pragma once

#include "plan/forge_settings.hpp"
#include "project/project.hpp"
#include "rerender/draft.hpp"
#include "rerender/options.hpp"

namespace megabuild::rerender {

/// Adds the providers' files and the README's table, and warns where the CI files that stay are
/// out of step with the jobs.
void add_ci_files(Draft& draft, const project::Project& project, const plan::ForgeSettings& forge,
                  const std::vector<plan::Job>& jobs, const Options& options);

/// Lets `build-locally.py` be run, if the draft, which has been written, has it.
void make_script_executable(const Draft& draft, const Path& folder);

} // namespace megabuild::rerender
