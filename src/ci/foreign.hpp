#pragma once

#include "base/files.hpp"
#include "plan/job.hpp"
#include "variant/stack.hpp"

/// CI files that megabuild did not write, such as conda-smithy's.
namespace megabuild::ci {

/// The files of every CI service under a feedstock, with paths from it.
std::vector<variant::File> read_ci_files(const Path& feedstock);

/// A warning for each job that a file names as its `CONFIG` but is gone, and for each job that no
/// file names. Nothing if no file names any job.
Strings stale_job_warnings(const std::vector<variant::File>& ci_files,
                           const std::vector<plan::Job>& jobs);

} // namespace megabuild::ci
