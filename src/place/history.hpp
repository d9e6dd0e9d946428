#pragma once

#include "place/parts.hpp"

#include <set>

/// What placement remembers between runs, so that a build finds its earlier folders again.
namespace megabuild::place {

/// What earlier runs of one feedstock left on this machine, and learnt about it. Losing it costs
/// only time.
class History {
public:
    /// Reads it from the user's cache. A missing or damaged file gives an empty one.
    explicit History(const Path& feedstock);
    /// Throws Failure if the user's cache cannot be written.
    void save() const;
    /// Removes the file.
    void forget() const;

    /// The places used last.
    Folders last;
    /// The marked folders, in every place so far.
    std::set<std::pair<Part, Path>> made;
    /// The peaks of the last run that compiled a core. Empty before it.
    Sizes measured;
    /// The memory to allow for each slot, after a compiler was killed with less. It is used only
    /// while the spec's `resources` are still as `learnt_with_resources` records them.
    std::uint64_t learnt_job_memory = 0;
    std::string learnt_with_resources;

private:
    Path file_;
};

} // namespace megabuild::place
