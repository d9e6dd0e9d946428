// Findings as text for a terminal, and as JSON.
#pragma once

#include "diagnose/diagnosis.hpp"

#include <nlohmann/json_fwd.hpp>

namespace megabuild::diagnose {

/// For a terminal. `log_name` stands before each finding's line number.
std::string findings_text(const Findings& findings, const std::string& log_name);

/// A list with an object for each finding.
nlohmann::ordered_json findings_json(const Findings& findings);

} // namespace megabuild::diagnose
