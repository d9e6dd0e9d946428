#pragma once

#include "base/error.hpp"
#include "base/text.hpp"

/// What a check reports. Every finding names a line that the user wrote, and a fix.
namespace megabuild::lint {

/// An error is certain to fail a build or to spoil its result.
enum class Severity { warning, error };

/// One mistake at one place.
struct Finding {
    /// One of `codes()`.
    std::string code;
    Severity severity = Severity::warning;
    Position position;
    std::string message, fix;
    /// Empty if it does not depend on the platform.
    Strings platforms;

    /// As it is printed.
    std::string_view severity_name() const {
        return severity == Severity::error ? "error" : "warning";
    }
};

using Findings = std::vector<Finding>;

} // namespace megabuild::lint
