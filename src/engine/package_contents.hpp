#pragma once

#include "base/files.hpp"
#include "base/text.hpp"

/// Looks into a package that an engine made.
namespace megabuild::engine {

/// The paths of the files that a package installs.
Strings files_in(const Path& package);
/// Throws Failure if one of the secrets stands in what a package says of itself.
void refuse_secrets_in(const Path& package, const Strings& secrets);

} // namespace megabuild::engine
