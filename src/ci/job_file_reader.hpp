// Reads a job's file back, whether megabuild or conda-smithy wrote it.
#pragma once

#include "plan/job.hpp"

namespace megabuild::ci {

/// The variants in a job's file: the reverse of `job_file_text`. `file` names the text in messages.
plan::Job parse_job_file(const std::string& text, const std::string& file);

} // namespace megabuild::ci
