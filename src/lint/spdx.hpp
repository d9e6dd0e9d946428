#pragma once

#include "base/text.hpp"

/// Licence expressions in the syntax of the SPDX specification, such as "MIT OR Apache-2.0".
namespace megabuild::lint {

/// The first thing that is wrong with an expression.
struct LicenseProblem {
    std::string message, fix;
    /// The identifier is valid, but SPDX has retired it.
    bool is_only_deprecated = false;
    /// A part of the expression, and the one identifier that it can mean. Empty if that is in
    /// doubt.
    std::string written, meant;
};

std::optional<LicenseProblem> license_problem(const std::string& expression);

} // namespace megabuild::lint
