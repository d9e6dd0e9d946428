#pragma once

#include "ci/addresses.hpp"
#include "run/job.hpp"
#include "run/options.hpp"
#include "run/task.hpp"
#include "state/handover.hpp"

#include <list>

namespace megabuild::run {

/// What makes a build one leg of a longer one: its time budget, its shared cache, and what it takes
/// and hands over.
class Relay {
public:
    /// Checks the flags and reads the handovers. `options` gets the build root that they call for.
    Relay(Options& options, const project::Project& project, Time start);

    /// For an open workspace, before the stages are judged.
    void take_over(const std::list<Job>& jobs, state::Store& store) const;
    /// For after the tasks ran, and succeeded or ran out of time.
    void hand_over(const std::list<Job>& jobs, const Tasks& tasks, state::Store& store) const;

    Time deadline = Time::max();
    /// By `--cache`, or else by the feedstock's settings.
    ci::CacheStore cache_store;
    std::string cache_size;

private:
    void choose_cache_store();

    const Options& options_;
    const project::Project& project_;
    std::vector<state::Handover> handovers_;
};

} // namespace megabuild::run
