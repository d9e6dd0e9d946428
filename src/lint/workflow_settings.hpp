#pragma once

#include "lint/review.hpp"

namespace megabuild::lint {

/// Checks one key of `workflow_settings`, whose entries each give a value to some of the jobs.
void check_workflow_entries(Review& review, const std::string& key, const yaml::Node& setting);

} // namespace megabuild::lint
