#pragma once

#include "lint/finding.hpp"
#include "lint/subject.hpp"

/// The comments with which users accept a finding. A misspelt code is refused, so that a comment
/// never seems to work when it does not.
namespace megabuild::lint {

/// Drops the findings that a comment silences: `# lint: ignore CODE` on their line or just above
/// it, or `# lint: ignore-all CODE` anywhere in the feedstock's files.
void drop_silenced(const Subject& subject, Findings& findings);

} // namespace megabuild::lint
