#pragma once

#include "place/options.hpp"
#include "project/options.hpp"

namespace megabuild::run {

/// The flags of `build`, as they were given.
struct Options : project::Options, place::Options {
    Strings only, job_names, channels, extra_meta;
    std::string job_file, stage, time_budget, take_over, hand_over, cache;
    /// 0 for as many as fit.
    unsigned lanes = 0;
    bool no_test = false;
    bool dry_run = false;
    bool no_refresh = false;
    bool rebuild = false;
    bool no_slow_tests = false;
    /// No flag: the last build's report and log stay, as `shell` is no build.
    bool keeps_report = false;
};

} // namespace megabuild::run
