#pragma once

#include "base/files.hpp"

#include <array>
#include <cstdint>
#include <map>

/// The five folders that a build fills, called its parts, with the names and the share of the disk
/// that each has. The table must keep the enum's order.
namespace megabuild::place {

/// The folders that a build fills, in the order in which they are placed.
enum class Part { build_root, package_cache, temp, cache, output };

struct PartFacts {
    Part part;
    /// In JSON, and in a sentence.
    const char *key, *title;
    /// The flag and the environment variable that choose it. The package cache has no flag.
    const char *flag, *variable;
    /// Its share of a need that is given as one size.
    unsigned percent;
};

inline constexpr std::array<PartFacts, 5> parts{{
    {Part::build_root, "build_root", "build root", "--build-root", "CONDA_BLD_PATH", 70},
    {Part::package_cache, "package_cache", "package cache", "", "RATTLER_CACHE_DIR", 10},
    {Part::temp, "temp", "temp folder", "--temp-dir", "MEGABUILD_TEMP_DIR", 5},
    {Part::cache, "cache", "compiler cache", "--cache-dir", "MEGABUILD_CACHE_DIR", 10},
    {Part::output, "output", "output folder", "--output-dir", "MEGABUILD_OUTPUT_DIR", 5},
}};

inline const PartFacts& facts_of(Part part) {
    return parts.at(static_cast<std::size_t>(part));
}

using Sizes = std::map<Part, std::uint64_t>;
using Folders = std::map<Part, Path>;

} // namespace megabuild::place
