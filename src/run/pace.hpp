#pragma once

#include "engine/phases.hpp"

#include <map>

namespace megabuild::run {

/// Estimates how long a run of Ninja will still take.
class Pace {
public:
    void note(double seconds, engine::Steps steps);
    /// Goes by the later half of the time so far, since the first steps often come from a cache.
    /// Nothing while that holds too few steps to tell.
    std::optional<double> seconds_left(double now) const;

private:
    /// The steps that were done at each moment.
    std::map<double, long long> done_at_;
    engine::Steps last_;
};

} // namespace megabuild::run
