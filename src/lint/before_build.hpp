#pragma once

#include "project/project.hpp"

/// The checks that other commands run by themselves, so that nobody has to think of `lint` first.
namespace megabuild::lint {

/// Logs the findings that are certain to fail or spoil these jobs, and throws InputError if there
/// is one. It also throws if the feedstock has a faulty rule for `diagnose`.
/// The toolchains can be judged only with the whole pinning, which a job's file is not.
void refuse_certain_failure(const project::Project& project, const std::vector<plan::Job>& jobs,
                            bool has_whole_pinning);

/// Logs the noarch packages that jobs of different platforms would write under one file name.
void warn_of_clashing_jobs(const project::Project& project, const std::vector<plan::Job>& jobs);

} // namespace megabuild::lint
