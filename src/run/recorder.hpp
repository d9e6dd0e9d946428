#pragma once

#include "run/events.hpp"
#include "state/store.hpp"

namespace megabuild::run {

/// Keeps the journal and the channel in step with a run. What a stage outdates is forgotten before
/// it starts, and what it made is recorded only once it is whole, so a run can be killed anywhere.
class Recorder : public Listener {
public:
    explicit Recorder(state::Store& store) : store_(store) {}

    /// Takes out of the channel what the job's recipe no longer builds.
    void retire_lost_stages(const graph::Graph& graph);
    /// For a job that has passed. Takes out the same release's packages for its platform that came
    /// from other files, in a job that is not among `all_jobs` and so is never built again.
    void retire_lost_jobs(const graph::Graph& graph, const std::string& platform,
                          const Strings& all_jobs);
    /// Takes out of the channel each package whose test has yet to run.
    void hold_untested(const Tasks& tasks);
    /// Puts the packages of a graph's finished builds in the channel, tested or not.
    void publish_all(const graph::Graph& graph);

    void started(const Task& task) override;
    void produced(const Task& task, const Products& products) override;

private:
    state::Key key_of(const graph::Graph& graph, const std::string& name) const;
    Strings packages_of(const graph::Graph& graph, graph::Index build) const;

    state::Store& store_;
};

} // namespace megabuild::run
