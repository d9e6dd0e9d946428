#pragma once

#include "lint/finding.hpp"
#include "project/options.hpp"

/// Finds the mistakes in a feedstock that can be seen without building it. It changes a file of the
/// feedstock only if it is asked to fix it.
namespace megabuild::lint {

struct Options {
    /// The codes to leave out.
    Strings ignored;
    /// Make the edits that are certain.
    bool fix = false;
    /// Whether conda-forge's house rules apply. Absent if the feedstock decides.
    std::optional<bool> conda_forge;
};

struct Result {
    /// Those that nothing silences and that are still there, by file and line.
    Findings findings;
    /// Each with the line that it had when it was fixed.
    Findings fixed;
};

/// Throws InputError for an unknown code, and for a feedstock that cannot be read, unless a finding
/// explains why. Every file is then as it was.
Result check_feedstock(const project::Options& feedstock, const Options& options);

} // namespace megabuild::lint
