#pragma once

/// Why a feedstock has as many jobs as it has.

#include "plan/job.hpp"

namespace megabuild::plan {

/// A variant key that multiplies the jobs.
struct Factor {
    std::string key;
    /// Its short name, if it has one, and otherwise the key.
    std::string name;
    std::size_t count = 0;
};

/// The job's value of a factor's key, as people write it. Empty if it has none.
std::string factor_value(const Job& job, const std::string& key);

/// The platform, then the other keys that set jobs apart, those with the most values first. A key
/// whose value follows from the others, as in a zip group, is left out. The product of the counts
/// is the number of jobs, or more if some combinations are not built.
std::vector<Factor> factors_of(const std::vector<Job>& jobs);

} // namespace megabuild::plan
