#pragma once

#include "run/task.hpp"
#include "state/output_files.hpp"

#include <iosfwd>

/// Shows a build's result on the web page of its CI run.
namespace megabuild::report {

/// On GitHub Actions and Azure Pipelines, puts the stages, their cache hits and the causes of
/// failures on the run's page. Elsewhere it does nothing. The service reads `commands`, and Azure
/// takes the summary from the `logs` folder.
void publish_job_summary(const run::Tasks& tasks, bool time_ran_out, state::OutputFiles& files,
                         std::ostream& commands);

} // namespace megabuild::report
