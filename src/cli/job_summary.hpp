#pragma once

#include "run/stage.hpp"

#include <iosfwd>

namespace megabuild::cli {

/// On GitHub Actions and Azure Pipelines, puts the stages, their cache hits and the causes of
/// failures on the run's page. Elsewhere it does nothing. The service reads `commands`, and Azure
/// takes the summary from the `logs` folder.
void publish_job_summary(const run::Stages& stages, bool time_ran_out, const Path& logs,
                         std::ostream& commands);

} // namespace megabuild::cli
