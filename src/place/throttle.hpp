#pragma once

#include <cstdint>

/// Decides how many slots stay open while a build's memory changes. It only computes: the caller
/// measures, and applies the result.
namespace megabuild::place {

/// One look at the memory of a running build, in bytes.
struct MemoryReading {
    double seconds = 0;
    /// What the build's processes hold, and what more they may take. The second is negative once
    /// they took too much.
    std::uint64_t used = 0;
    std::int64_t room = 0;
    /// The job slots that are not held back yet.
    unsigned open_slots = 1;
};

/// Decides how many jobs may run: one fewer while memory is short, and one more after there was
/// room for it a while.
class Throttle {
public:
    explicit Throttle(unsigned jobs) : ceiling_(jobs), allowed_(jobs) {}

    void update(const MemoryReading& reading);
    /// From now on, never more than this.
    void lower_ceiling(unsigned jobs);
    /// With nothing running, nothing is to be held back.
    void reset() { allowed_ = ceiling_; }
    unsigned allowed() const { return allowed_; }

private:
    unsigned ceiling_, allowed_;
    /// The room that one more job is taken to need, from the last shortage.
    std::int64_t job_memory_ = 0;
    double roomy_since_ = 0;
};

} // namespace megabuild::place
