#pragma once

#include "run/job.hpp"
#include "state/staleness.hpp"
#include "state/store.hpp"

namespace megabuild::run {

/// Answers the questions of `state::judge` from the disk and the engine, and changes nothing.
class JobEvidence : public state::Evidence {
public:
    JobEvidence(const Job& job, state::Store& store)
        : job_(job), store_(store), inputs_(job.facts, store.workspace, store.digests) {}

    state::Fingerprint inputs(const graph::Stage& stage) override;
    state::Fingerprint tree_inputs(const graph::Stage& stage) override;
    Strings changed_files(const std::vector<engine::Source>& sources,
                          const std::string& recorded) override;
    bool has_package(const std::string& package) override;
    bool has_tree(const state::TreeRecord& tree) override;
    std::vector<std::optional<engine::Solve>>
    solve_again(const std::vector<engine::Environments>& asked) override;

private:
    const Job& job_;
    state::Store& store_;
    state::Inputs inputs_;
};

} // namespace megabuild::run
