#pragma once

#include "lint/finding.hpp"
#include "project/options.hpp"

/// Finds the mistakes in a feedstock that can be seen without building it. It changes no file of
/// the feedstock.
namespace megabuild::lint {

/// Every finding that no comment silences and whose code is not ignored, by file and line. Throws
/// InputError for an unknown code, and for a feedstock that cannot be read, unless a finding
/// explains why.
Findings check_feedstock(const project::Options& feedstock, const Strings& ignored);

/// "FILE:LINE: error: MESSAGE [CODE]" and its fix, for each.
std::string findings_text(const Findings& findings);

} // namespace megabuild::lint
