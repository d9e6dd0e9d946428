// What the user asks of a rerender, apart from which feedstock it is for.
#pragma once

#include <string>

namespace megabuild::rerender {

/// Whether the files are committed, and whether the user edits the message first.
enum class Commit { none, automatic, edited };

/// The flags of `megabuild rerender`.
struct Options {
    /// Only work out what would change.
    bool check = false;
    /// Replace files that stand where generated ones belong, although megabuild did not make them.
    bool force = false;
    /// Replace conda-smithy's CI files, now and in later rerenders.
    bool adopt = false;
    /// Leave the providers' files and the README alone.
    bool no_ci = false;
    /// Where CI jobs get megabuild. Empty keeps what an earlier rerender was told.
    std::string tool_source;
    Commit commit = Commit::none;
};

} // namespace megabuild::rerender
