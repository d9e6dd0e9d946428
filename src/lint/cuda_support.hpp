#pragma once

#include "base/text.hpp"

/// What NVIDIA's releases accept. Of a release that is not listed, nothing is assumed.
namespace megabuild::lint {

/// The newest major version of "gcc" or "clang" that a release such as "12.9" takes as its host
/// compiler.
std::optional<int> newest_host_compiler(const std::string& cuda, const std::string& family);

/// Why a release cannot compile for an architecture such as 86. Empty if it can.
std::string architecture_problem(const std::string& cuda, int architecture);

} // namespace megabuild::lint
