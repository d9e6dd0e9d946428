#pragma once

#include "base/files.hpp"

#include <future>
#include <vector>

namespace megabuild::state {

/// Removes folders in the background, since a large one takes seconds in which a stage could run.
class Trash {
public:
    /// Each folder that is discarded must lie in one of `homes`, where it is moved to `trash/`.
    explicit Trash(std::vector<Path> homes) : homes_(std::move(homes)) {}

    /// The path is free when this returns. A missing folder is no error.
    void discard(const Path& folder);
    /// Waits until the room is free, and removes what a killed run left too. Says whether any
    /// folder was waiting.
    bool empty();

private:
    const std::vector<Path> homes_;
    std::vector<std::future<void>> removals_;
};

} // namespace megabuild::state
