#pragma once

#include "report/report.hpp"

/// Writes `report.html`. Text from a project or a log must be escaped before it goes in.
namespace megabuild::report {

/// A run as one HTML page that needs no other file.
std::string report_page(const Report& report);

} // namespace megabuild::report
