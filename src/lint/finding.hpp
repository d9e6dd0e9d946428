#pragma once

#include "base/error.hpp"
#include "base/text.hpp"

namespace megabuild::lint {

/// An error is certain to fail a build or to spoil its result.
enum class Severity { warning, error };

struct Finding {
    /// One of `codes()`.
    std::string code;
    Severity severity = Severity::warning;
    Position position;
    std::string message, fix;
    /// Empty if it does not depend on the platform.
    Strings platforms;

    std::string_view severity_name() const {
        return severity == Severity::error ? "error" : "warning";
    }
};

using Findings = std::vector<Finding>;

} // namespace megabuild::lint
