#pragma once

#include "cli/commands.hpp"
#include "project/project.hpp"
#include "run/handover.hpp"
#include "run/stage.hpp"

namespace megabuild::cli {

/// What makes a build one leg of a longer one: its time budget, its shared cache, and what it takes
/// and hands over.
class Relay {
public:
    /// Checks the flags and reads the handovers. `options` gets the build root that they call for.
    Relay(BuildOptions& options, const project::Project& project, run::Clock::time_point start);

    /// For an open workspace, before the stages are planned.
    void take_over(const std::vector<plan::Job>& all, const std::vector<plan::Job>& selected,
                   run::Context& context);
    /// For after the stages ran. A build that failed hands nothing over.
    void finish(const run::Stages& stages, bool time_ran_out, run::Context& context) const;

    run::Clock::time_point deadline = run::Clock::time_point::max();
    /// By `--cache`, or else by the feedstock's settings.
    ci::CacheStore cache_store;
    std::string cache_size;

private:
    void choose_cache_store();

    const BuildOptions& options_;
    const project::Project& project_;
    std::vector<run::Handover> handovers_;
    Strings jobs_;
};

} // namespace megabuild::cli
