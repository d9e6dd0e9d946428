#pragma once

#include "base/file_set.hpp"
#include "lint/finding.hpp"
#include "lint/subject.hpp"

namespace megabuild::lint {

/// Every finding that no comment silences, by file and line. The subject must have been rendered.
/// `rerendered` is what a rerender would change.
Findings check_all(const Subject& subject, const std::vector<FileSet::Change>& rerendered);

/// The selectors behind an error that kept the recipe from rendering, as errors. Empty if it has
/// another cause.
Findings explain_refusal(const Subject& subject, const InputError& error);

/// "FILE:LINE: error: MESSAGE [CODE]" and its fix, for each.
std::string findings_text(const Findings& findings);

} // namespace megabuild::lint
