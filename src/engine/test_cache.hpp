#pragma once

#include "base/files.hpp"
#include "base/text.hpp"

#include <stop_token>

namespace megabuild::engine {

/// Before 0.71, rattler-build downloads and unpacks every dependency of a test again. It unpacks
/// the tested package into a cache of its own in `temp`, and overlooks the user's for as long as it
/// can write to that one. This waits for the package to appear there, and makes that cache
/// read-only.
void lead_test_to_package_cache(const std::stop_token& stop, const Path& package, const Path& temp);

/// A test's files are hard links into the package cache, so writing into one spoils the cache. This
/// removes each package that the test's log lists and that has a file written since `start`, and
/// gives their names.
Strings drop_spoiled_packages(const Path& packages, const Path& log,
                              std::filesystem::file_time_type start);

} // namespace megabuild::engine
