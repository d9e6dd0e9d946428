#pragma once

#include "graph/graph.hpp"
#include "state/fingerprint.hpp"
#include "state/recipe_files.hpp"
#include "state/workspace.hpp"

namespace megabuild::state {

/// What is the same for every stage of a job.
struct JobFacts {
    Path recipe_folder;
    /// The engine's view of all its outputs.
    std::vector<engine::Output> outputs;
    /// The files of the recipe's folder that count through those outputs, or through `script`.
    Strings rendered_files;
    /// The caller's variables that reach every script.
    Strings inherited_variables;
    /// For a generated recipe, a digest of its stage script, and the line that loads that script.
    std::string script, script_preamble;
};

struct SourceState {
    Manifest files;
    /// That of `files`, which is the value of `Input::source`.
    std::string digest;
};

/// One look at what a job's stages would receive. It reads each source once, so take a new one to
/// see later edits.
class Inputs {
public:
    Inputs(const JobFacts& job, const Workspace& workspace, Digests& digests);

    Fingerprint of_tree(const graph::Stage& stage, const graph::Graph& graph);
    Fingerprint of_build(const graph::Stage& stage);
    /// See BuildRecord::origin.
    /// `tree` is what the stage's tree is compiled from, or empty if it has none.
    std::string origin(const graph::Stage& stage, Fingerprint tree);

    /// The files of a path source.
    const Listing& listing(const engine::Source& source);
    /// The commit and the tags of a git source.
    const std::string& revision(const engine::Source& source);
    const SourceState& source_state(const std::vector<engine::Source>& sources);
    /// The files in and beside the recipe's folder that a stage needs, by path from that folder.
    Strings recipe_files(const graph::Stage& stage);
    /// A source's place, as it can be named from any folder.
    std::string location(const engine::Source& source) const;

private:
    RecipeFiles::Reach reach_of(engine::Section script);
    Fingerprint of_work(const engine::Work& work, const engine::Output& output,
                        const graph::Variant& variant);

    const JobFacts& job_;
    Digests& digests_;
    ListingRules rules_;
    RecipeFiles files_;
    std::map<std::string, Listing> listings_;
    std::map<std::string, std::string> revisions_;
    std::map<std::string, SourceState> source_states_;
};

} // namespace megabuild::state
