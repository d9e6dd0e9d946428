// Says what a rerender changes about the jobs, in a few lines however many files that takes.
#pragma once

#include "base/file_set.hpp"
#include "project/project.hpp"

namespace megabuild::rerender {

/// Whether a rerender's change is to a job's file.
bool is_of_job(const FileSet::Change& change);

/// Lines such as "libnetcdf 4.9 → 4.10 in 32 jobs (from the migration libnetcdf410)", then the jobs
/// that come and go. `jobs` are those after the changes. Changes to other files are passed over.
Strings summarise(const project::Project& project, const std::vector<plan::Job>& jobs,
                  const std::vector<FileSet::Change>& changes);

} // namespace megabuild::rerender
