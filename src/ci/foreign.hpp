// CI files that megabuild did not write, such as conda-smithy's. They are only searched for the
// names of jobs, to tell the user when they no longer match the job files.
#pragma once

#include "base/files.hpp"
#include "plan/job.hpp"
#include "variant/stack.hpp"

namespace megabuild::ci {

/// The files of the CI services for which megabuild writes none, by path from the feedstock.
Strings other_provider_paths();

/// The files of every CI service under a feedstock, with paths from it. Throws InputError for one
/// past the size limit.
std::vector<variant::File> read_ci_files(const Path& feedstock);

/// Warnings about CI files that do not run exactly the feedstock's jobs.
struct JobMismatches {
    /// One for each line that names, as its `CONFIG`, a job that no longer exists.
    Strings gone;
    /// One for each job that no file names. Empty if the files name no job at all.
    Strings not_run;
};

/// Compares the jobs that the files name with those that there are.
JobMismatches compare_jobs(const std::vector<variant::File>& ci_files,
                           const std::vector<plan::Job>& jobs);

/// Whether a name starts as every job's does, with a system such as `linux_`.
bool starts_with_system(const std::string& name);
/// Whether a word is the second half of a conda platform, such as `64` or `aarch64`.
bool is_architecture(const std::string& word);

} // namespace megabuild::ci
