#pragma once

/// The names that selectors can use. None comes from the caller's own environment.

#include "jinja/scope.hpp"

#include <map>

namespace megabuild::variant {

using Environment = std::map<std::string, std::string>;

/// What conda-build gives to every selector for a platform such as `linux-64`: the flags of systems
/// and architectures, `build_platform` (the same platform), `os`, `environ` and each environment
/// variable.
jinja::Scope selector_names(const std::string& platform, const Environment& environment);

} // namespace megabuild::variant
