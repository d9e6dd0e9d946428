#pragma once

#include "base/error.hpp"
#include "base/text.hpp"

/// What a check reports. Every finding names a line that the user wrote, and a fix.
namespace megabuild::lint {

/// An error is certain to fail a build or to spoil its result.
enum class Severity { warning, error };

/// Replaces whole lines of the file that a finding names.
struct Edit {
    /// Counts from 1.
    int first_line = 0;
    Strings before, after;
};

/// One mistake at one place.
struct Finding {
    /// One that `require_code` takes.
    std::string code;
    Severity severity = Severity::warning;
    Position position;
    std::string message, fix;
    /// Empty if it does not depend on the platform.
    Strings platforms;
    /// What `--fix` does. Absent unless the mend is certain.
    std::optional<Edit> edit;

    /// As it is printed.
    std::string_view severity_name() const {
        return severity == Severity::error ? "error" : "warning";
    }
};

using Findings = std::vector<Finding>;

} // namespace megabuild::lint
