#pragma once

#include "base/files.hpp"
#include "base/text.hpp"

#include <cstdint>

/// What placement is told, by the user and by the project.
namespace megabuild::place {

/// The flags that decide how a build fits the machine. Empty values and 0 are left to placement.
struct Options {
    std::string output_dir, build_root, cache_dir, temp_dir;
    Strings candidates;
    std::string need, memory;
    unsigned jobs = 0;
};

struct Subject {
    /// An absolute path without links.
    Path feedstock;
    std::string name;
    /// The engine names its folder after a package, which counts against Windows' path limit.
    std::string longest_package;
    /// By path from the feedstock.
    Strings local_sources;
    /// In bytes, and 0 where the project does not say.
    std::uint64_t disk = 0, compile_memory = 0, link_memory = 0;
};

} // namespace megabuild::place
