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
    /// Edited files are to be replaced, so the spec does not take over a bot's update.
    bool force = false;
};

} // namespace megabuild::project
