#pragma once

#include "base/files.hpp"
#include "lint/lint.hpp"

/// Findings as text. What they quote of a recipe can never become a command to a CI service.
namespace megabuild::lint {

/// "FILE:LINE: error: MESSAGE [CODE]" and its fix, for each.
std::string findings_text(const Findings& findings);
/// What was fixed, what is left, and how many there are.
std::string result_text(const Result& result);

/// A workflow command for each, which puts it beside its line in a pull request. GitHub counts
/// paths from `workspace`.
std::string github_annotations(const Findings& findings, const Path& workspace);
/// The error that kept a feedstock from being checked, for its annotation.
Finding finding_of(const InputError& error);

} // namespace megabuild::lint
