#pragma once

#include "report/report.hpp"

namespace megabuild::report {

/// A run as one HTML page that needs no other file.
std::string report_page(const Report& report);

} // namespace megabuild::report
