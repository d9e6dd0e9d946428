#pragma once

#include "base/files.hpp"

#include <stop_token>

namespace megabuild::engine {

/// Before 0.71, rattler-build downloads and unpacks every dependency of a test again. It unpacks
/// the tested package into a cache of its own in `temp`, and overlooks the user's for as long as it
/// can write to that one. This waits for the package to appear there, and makes that cache
/// read-only.
void lead_test_to_package_cache(const std::stop_token& stop, const Path& package, const Path& temp);

} // namespace megabuild::engine
