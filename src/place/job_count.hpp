#pragma once

#include "base/text.hpp"

#include <cstdint>

/// Works out how many compiles and links fit the cores and the memory. A "job" here is one slot of
/// `--jobs`, and not a job of the matrix. Nothing here asks the machine.
namespace megabuild::place {

/// What the engine, Ninja and sccache take beside the compilers.
inline constexpr std::uint64_t tools_memory = 300'000'000;

struct JobRequest {
    unsigned cores = 1;
    /// All that the build may use.
    std::uint64_t memory = 0;
    /// For one compile and one link. 0 where it is not known.
    std::uint64_t compile_memory = 0, link_memory = 0;
    /// What each job should be allowed since a compiler was killed, or 0.
    std::uint64_t learnt_memory = 0;
    /// The user's own count, or 0.
    unsigned jobs = 0;
};

struct JobCount {
    /// Compiles and tests at one time, and links at one time.
    unsigned jobs = 1, links = 1;
    /// The job slots that a link takes, so that no mix of links and compiles passes the memory.
    unsigned slots_per_link = 1;
    Strings warnings;
};

JobCount count_jobs(const JobRequest& request);

/// The memory for each job with which `count_jobs` gives this many, even if a little less is free
/// next time.
std::uint64_t job_memory_for(unsigned jobs, std::uint64_t memory);

} // namespace megabuild::place
