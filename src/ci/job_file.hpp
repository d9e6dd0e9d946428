// Writes a job's file. Its bytes must be those that conda-smithy writes for the same job.
#pragma once

#include "plan/job.hpp"

namespace megabuild::ci {

/// The text of `.ci_support/NAME.yaml`, which conda-build and rattler-build take with `-m`.
std::string job_file_text(const plan::Job& job);

} // namespace megabuild::ci
