#pragma once

#include "run/compiler_cache.hpp"
#include "run/pace.hpp"
#include "run/task.hpp"

namespace megabuild::run {

/// Keeps a running stage's measurements current.
class Meter {
public:
    /// `folders` are those that the stage fills. `cache` is null for one that does not compile.
    Meter(Measurements& measured, std::vector<Path> folders, const CompilerCache* cache);

    /// Takes the phase and Ninja's progress from a line of the log.
    void read_line(const std::string& line);
    /// Gives the memory that the stage holds now.
    std::uint64_t sample(const os::ProcessTree& process);
    /// The last reading, before the stage's folders go.
    void finish();

private:
    void enter(engine::Phase phase);
    void count_cache_use();
    void measure_disk();
    void keep_reading(std::uint64_t memory);

    Measurements& measured_;
    const std::vector<Path> folders_;
    const CompilerCache* cache_;
    CompilerCache::Counts counts_before_;
    Time start_ = Clock::now(), next_disk_reading_ = start_, next_count_ = start_;
    Clock::duration last_walk_{};
    Pace pace_;
    std::uint64_t disk_ = 0;
    long long steps_at_last_count_ = 0;
};

} // namespace megabuild::run
