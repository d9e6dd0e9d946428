#pragma once

#include "report/report.hpp"

/// A run as text for the terminal.
namespace megabuild::report {

/// A dry run's table: what each stage would do, and why.
std::string plan_text(const Report& report);
/// The table and the verdict that end a build.
std::string summary_text(const Report& report);
/// The warning about files that no package holds, with at most `most` of each job's. Empty if there
/// are none.
std::string unclaimed_text(const Report& report, std::size_t most);

} // namespace megabuild::report
