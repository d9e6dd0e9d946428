#pragma once

#include "base/files.hpp"
#include "project/options.hpp"

/// Finds the pinning: the variant file with the versions that conda-forge's packages share.
namespace megabuild::project {

struct PinningFile {
    /// A `conda_build_config.yaml`.
    Path path;
    /// The version of conda-forge-pinning, or empty for a file that the user named.
    std::string version;
};

/// The file given with `-e`, or else conda-forge-pinning, which the user's conda client fetches
/// into a cache. Says on standard error which version is used, and falls back on the cache when the
/// fetch fails.
PinningFile find_pinning(const Options& options);

} // namespace megabuild::project
