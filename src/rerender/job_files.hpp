// The files `.ci_support/JOB.yaml`: one for each job, and none for a job that is gone. Other files
// in that folder are the user's, and stay.
#pragma once

#include "project/project.hpp"
#include "rerender/draft.hpp"

namespace megabuild::rerender {

/// Writes each job's file, and removes the generated files of other jobs. Throws InputError if a
/// job's file would replace the pinning, or, without `force`, a file that no generator made.
void add_job_files(Draft& draft, const project::Project& project,
                   const std::vector<plan::Job>& jobs, bool force);

} // namespace megabuild::rerender
