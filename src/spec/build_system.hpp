#pragma once

#include "base/text.hpp"

/// The build systems that a spec can name. All that the program knows of one is its entry in the
/// table in `build_system.cpp`; the commands that it runs are in `templates/megabuild_stage`.
namespace megabuild::spec {

/// One value of a spec's `system`.
struct BuildSystem {
    /// As a spec writes it. The modules `templates/megabuild_stage/<name>_*.py` go only into the
    /// recipes that use this system.
    std::string name;
    /// The Python module with its stages, and what stands before `Core` and `Bindings` in the names
    /// of their classes.
    std::string module, class_prefix;
    /// The requirements that it adds to the build and the host environment.
    Strings build_tools, host_tools;
    /// A project's folder holds at least one of these files.
    Strings project_files;
    /// It makes one Python distribution. So it needs a Python, has no targets or components, and
    /// its package is tested with `pip check`.
    bool makes_distribution = false;
    /// A tree keeps the compiler flags that it was first configured with.
    bool tree_keeps_flags = false;
};

/// Every build system, the default one first.
const std::vector<BuildSystem>& build_systems();

} // namespace megabuild::spec
