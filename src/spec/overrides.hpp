#pragma once

#include "base/text.hpp"

namespace megabuild::spec {

/// What `build` adds to its own copy of the generated recipe. None of it changes a package's name.
struct Overrides {
    /// The path from the recipe's folder to the feedstock.
    std::string feedstock = "..";
    /// The file from which the stages read what changes from run to run.
    std::string settings_file;
    /// A file for bash to read before the engine's scripts.
    std::string bash_hook;
    /// Part of the engine's key for the core's tree, which would otherwise ignore edits to sources
    /// and scripts.
    std::string tree_id;
    /// Exact requirements that hold the bindings to the packages that the core was compiled with.
    Strings build_pins, host_pins;
    /// The pinned packages that the bindings do not ask for themselves, and whose run exports must
    /// not count.
    Strings indirect_pins;
    bool with_bindings = true, with_metapackage = true, with_suite = true;
    /// If set, the name of one more output with the core's requirements, as the engine does not
    /// solve a staging output without building it.
    std::string core_solve;
};

} // namespace megabuild::spec
