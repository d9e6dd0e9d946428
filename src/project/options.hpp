#pragma once

#include <string>

/// The flags that every command on a feedstock shares.
namespace megabuild::project {

/// Which feedstock a command works on, and with which pinning.
struct Options {
    std::string folder = ".";
    /// A pinning file to use in place of the conda-forge-pinning package.
    std::string pinning;
    /// Use the cached pinning without looking for a newer one.
    bool no_check_uptodate = false;
};

} // namespace megabuild::project
