#pragma once

#include "run/job.hpp"
#include "run/machine.hpp"
#include "run/runner.hpp"

#include <list>

namespace megabuild::run {

/// What the tasks of a run are carried out with.
struct Resources {
    const std::list<Job>& jobs;
    const Tasks& tasks;
    state::Store& store;
    Machine& machine;
    /// Those of the channels' addresses, which no log may hold.
    const Strings& secrets;
    bool runs_tests = true;
    /// The most stages that may compile at once, or 0 for as many as fit.
    unsigned lanes = 0;
    /// The judge's look at the only job's inputs, or null. It serves only the run's first stage.
    std::unique_ptr<state::Inputs>& first_look;
};

/// Runs each task's command as a process on this machine, within its memory and disks.
std::unique_ptr<Runner> local_runner(Resources resources);

} // namespace megabuild::run
