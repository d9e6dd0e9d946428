#pragma once

#include "run/job.hpp"
#include "state/staleness.hpp"
#include "state/store.hpp"

namespace megabuild::run {

/// Answers the questions of `state::judge` from the disk and the engine, and changes nothing.
class JobEvidence : public state::Evidence {
public:
    /// The `later` jobs are judged next.
    JobEvidence(const Job& job, state::Store& store, std::vector<const plan::Job*> later = {})
        : job_(job), later_(std::move(later)), store_(store),
          inputs_(job.facts, store.workspace, store.digests) {}

    state::Fingerprint inputs(const graph::Stage& stage) override;
    state::Fingerprint tree_inputs(const graph::Stage& stage) override;
    Strings changed_files(const std::vector<engine::Source>& sources,
                          const std::string& recorded) override;
    bool has_package(const std::string& package) override;
    bool has_tree(const state::TreeRecord& tree) override;
    std::vector<std::optional<engine::Solve>>
    solve_again(const std::vector<engine::Environments>& asked) override;

    /// Lets the engine solve all recorded environments while the sources are listed. If the judge
    /// then asks for none, the first stage may at least find the indexes fetched.
    void expect_questions();
    /// With all that the judge has made it read. Null if a solve has kept it waiting since.
    std::unique_ptr<state::Inputs> take_recent_inputs() &&;

private:
    /// Fills a channel with the finished packages that other builds of the job take.
    Path channel_of_siblings(const std::string& name);

    const Job& job_;
    const std::vector<const plan::Job*> later_;
    state::Store& store_;
    state::Inputs inputs_;
    bool has_solved_ = false;
};

} // namespace megabuild::run
