#pragma once

#include "project/project.hpp"

/// Which of a project's jobs a build takes.
namespace megabuild::project {

struct Selection {
    std::vector<plan::Job> all;
    /// Each with only the variants and outputs that were asked for. Never empty.
    std::vector<plan::Job> chosen;
};

/// The jobs that `--only` and `--job` leave and that this machine builds: its own platform's, and
/// those that Linux can cross-build if the user named their platform or job. For win-64 that puts
/// MinGW in the place of MSVC, in the project's spec too. Throws InputError if no job is left.
Selection select_buildable(Project& project, const Strings& only, const Strings& job_names);

/// The job that a file of `.ci_support/` describes, for whatever platform it names.
Selection select_job_file(Project& project, const Path& file, const Strings& only);

} // namespace megabuild::project
