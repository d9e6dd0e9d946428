#pragma once

#include "graph/graph.hpp"
#include "state/journal.hpp"

/// The one place that decides which stages run, and why.
namespace megabuild::state {

/// How things stand for one job, as far as the decision asks.
class Evidence {
public:
    virtual ~Evidence() = default;

    /// What a build stage would receive now, and what its tree would be compiled from.
    virtual Fingerprint inputs(const graph::Stage& stage) = 0;
    virtual Fingerprint tree_inputs(const graph::Stage& stage) = 0;
    /// The files in which these sources depart from a recorded digest of theirs, if that is known.
    virtual Strings changed_files(const std::vector<engine::Source>& sources,
                                  const std::string& recorded) = 0;
    /// The recorded package's file is there, whole.
    virtual bool has_package(const std::string& package) = 0;
    /// The engine would restore it.
    virtual bool has_tree(const TreeRecord& tree) = 0;
    /// What each would be solved to today; nothing for one that no longer solves.
    virtual std::vector<std::optional<engine::Solve>>
    solve_again(const std::vector<engine::Environments>& asked) = 0;
};

struct Policy {
    /// Look for newer dependencies of finished stages.
    bool refresh = true;
    /// Take no stage for finished.
    bool rebuild = false;
};

struct Verdict {
    /// Why the stage has to run. Empty if it is up to date.
    std::string reason;
    bool compiles_tree = false;
    /// What was built on its package has to be built again too.
    bool changes_contents = false;
    /// It was finished, in a journal whose records cannot vouch for it.
    bool is_of_older_format = false;
};

/// A verdict for each of the graph's stages.
std::vector<Verdict> judge(const graph::Graph& graph, const std::string& project,
                           const Records& records, Evidence& evidence, Policy policy);

/// All that `judge` could ask to have solved again.
std::vector<engine::Environments>
watched_environments(const graph::Graph& graph, const std::string& project, const Records& records);

/// Why a recorded tree is not the one that a stage would compile, or nothing.
std::string tree_difference(const TreeRecord& tree, const graph::Stage& stage, Evidence& evidence);

} // namespace megabuild::state
