#pragma once

#include "base/files.hpp"
#include "base/text.hpp"

/// Installs what megabuild fetches for itself, such as the pinning and conda-build.
namespace megabuild::project {

/// Makes an environment from conda-forge with the user's micromamba, mamba or conda. Throws Failure
/// if it cannot.
void create_environment(const Path& prefix, const Strings& options_and_packages);

/// An environment of that name in the user's cache, which is installed on first use. Throws Failure
/// if it cannot be.
Path installed_tool(const std::string& name, const std::string& package);

} // namespace megabuild::project
