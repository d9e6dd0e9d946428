#include "state/staleness.hpp"

namespace megabuild::state {
namespace {

using graph::Index;
using graph::Stage;

/// `difference`, with the names of the source files that changed where they are known.
std::string explained(const Fingerprint& recorded, const Fingerprint& now,
                      const std::vector<engine::Source>& sources, Evidence& evidence) {
    constexpr std::size_t most_named = 3;
    const std::string reason = difference(recorded, now);
    if (reason.empty() || !recorded.contains(Input::source)) return reason;
    Strings paths = evidence.changed_files(sources, recorded.at(Input::source));
    const std::string more = paths.size() > most_named
                                 ? " and " + std::to_string(paths.size() - most_named) + " more"
                                 : "";
    paths.resize(std::min(paths.size(), most_named));
    return paths.empty() ? reason : reason + " (" + join(paths, ", ") + more + ")";
}

class Judge {
public:
    Judge(const graph::Graph& graph, const std::string& project, const Records& records,
          Evidence& evidence, Policy policy)
        : graph_(graph), project_(project), records_(records), evidence_(evidence), policy_(policy),
          verdicts_(graph.stages.size()) {
        for (Index index = 0; index < graph.stages.size(); ++index)
            (graph.stages[index].kind == graph::StageKind::test ? tests_ : builds_)
                .push_back(index);
        is_of_older_format_ = std::ranges::any_of(records.packages, [&](const auto& entry) {
            const PackageRecord& package = entry.second;
            return package.origin.empty() && package.project == project &&
                   package.job == graph.job && has_item(graph.releases, package.release);
        });
    }

    std::vector<Verdict> run() {
        for (const Index index : builds_) compare_tree(index);
        for (const Index index : builds_) compare_build(index);
        if (policy_.refresh) compare_solves();
        // A tree that is gone matters only to a stage that has to run in it.
        do spread();
        while (find_lost_tree());
        for (const Index index : tests_)
            verdicts_[index].reason = test_reason(graph_.stages[index]);
        for (auto& verdict : verdicts_) verdict.is_of_older_format = is_of_older_format_;
        return verdicts_;
    }

private:
    template <class Record>
    const Record* find(const std::map<Key, Record>& records, const std::string& name) const {
        const auto found = records.find({project_, graph_.job, name});
        return found == records.end() ? nullptr : &found->second;
    }

    const BuildRecord* build_of(Index index) const {
        return find(records_.builds, graph_.stages[index].key);
    }

    const TreeRecord* tree_of(Index index) const {
        return find(records_.trees, graph_.stages[index].output.tree);
    }

    std::string never_built() const {
        if (records_.was_damaged) return "the journal was damaged";
        return is_of_older_format_ ? "an earlier megabuild built it, and recorded too little"
                                   : "not built yet";
    }

    /// The first reason that changes the contents stays.
    void rebuild(Index index, const std::string& reason, bool changes_contents = true) {
        Verdict& verdict = verdicts_[index];
        if (reason.empty() || verdict.changes_contents) return;
        if (verdict.reason.empty() || changes_contents) verdict.reason = reason;
        verdict.changes_contents = changes_contents;
    }

    void recompile_tree(Index maker, const std::string& reason) {
        if (!reason.empty() && !verdicts_[maker].compiles_tree)
            verdicts_[maker] = {.reason = reason, .compiles_tree = true, .changes_contents = true};
    }

    /// A download with no checksum may be another file by now.
    std::string doubt_about(const engine::Work& work) const {
        for (const auto& source : work.sources)
            if (policy_.refresh && source.kind == engine::Source::Kind::download &&
                !source.has_checksum)
                return "a source has no checksum, and so may have changed";
        return "";
    }

    void compare_tree(Index index) {
        const Stage& stage = graph_.stages[index];
        if (!stage.makes_tree) return;
        if (policy_.rebuild) return recompile_tree(index, "--rebuild");
        const TreeRecord* tree = tree_of(index);
        recompile_tree(index, tree ? tree_difference(*tree, stage, evidence_) : never_built());
        recompile_tree(index, doubt_about(stage.output.staging));
    }

    void compare_build(Index index) {
        const Stage& stage = graph_.stages[index];
        const BuildRecord* record = build_of(index);
        if (policy_.rebuild) return rebuild(index, "--rebuild");
        if (!record) return rebuild(index, never_built());
        rebuild(index, reason_from_siblings(index));
        if (verdicts_[index].changes_contents) return;
        if (!stage.output.tree.empty() &&
            (!tree_of(index) || tree_of(index)->id != record->tree_id))
            return rebuild(index, "its tree was compiled again");
        const Fingerprint now = evidence_.inputs(stage);
        rebuild(index, explained(record->inputs, now, stage.output.own.sources, evidence_),
                contents_of(record->inputs) != contents_of(now));
        rebuild(index, doubt_about(stage.output.own));
        if (!has_packages(*record)) rebuild(index, "its package is gone or damaged", false);
    }

    bool has_packages(const BuildRecord& build) const {
        return std::ranges::all_of(build.packages, [&](const std::string& package) {
            const auto record = records_.packages.find(package);
            return record != records_.packages.end() && record->second.origin == build.origin &&
                   evidence_.has_package(package);
        });
    }

    /// For a build that has a record.
    std::string reason_from_siblings(Index index) const {
        const Stage& stage = graph_.stages[index];
        for (const Index other : stage.needs) {
            const bool shares_tree = verdicts_[other].compiles_tree &&
                                     graph_.stages[other].output.tree == stage.output.tree;
            if (shares_tree || (verdicts_[other].changes_contents && has_item(stage.uses, other)))
                return graph_.stages[other].id.name + " is rebuilt";
        }
        const auto& built_on = build_of(index)->built_on;
        for (const Index other : stage.uses) {
            const auto then = built_on.find(graph_.stages[other].key);
            if (then == built_on.end() || then->second != build_of(other)->contents_id())
                return graph_.stages[other].id.name + " was rebuilt";
        }
        return "";
    }

    void spread() {
        for (const Index index : builds_)
            if (!verdicts_[index].changes_contents) rebuild(index, reason_from_siblings(index));
    }

    bool find_lost_tree() {
        for (const Index maker : builds_) {
            const Stage& stage = graph_.stages[maker];
            const auto runs_in_it = [&](Index index) {
                return graph_.stages[index].output.tree == stage.output.tree &&
                       !verdicts_[index].reason.empty();
            };
            if (!stage.makes_tree || verdicts_[maker].compiles_tree ||
                std::ranges::none_of(builds_, runs_in_it) || evidence_.has_tree(*tree_of(maker)))
                continue;
            recompile_tree(maker, "its build tree is gone");
            return true;
        }
        return false;
    }

    void compare_solves() {
        struct Question {
            Index stage;
            bool is_for_tree;
        };
        std::vector<Question> questions;
        std::vector<engine::Environments> asked;
        const auto ask = [&](Question question, const engine::Environments& environments) {
            if (environments.solve.empty()) return;
            questions.push_back(question);
            asked.push_back(environments);
        };
        for (const Index index : builds_) {
            const Stage& stage = graph_.stages[index];
            if (!verdicts_[index].changes_contents) rebuild(index, reason_from_siblings(index));
            // A solve reads the files of the siblings that it takes.
            for (const Index other : stage.uses)
                if (!verdicts_[index].changes_contents && !has_packages(*build_of(other)))
                    rebuild(index, "the package of " + graph_.stages[other].id.name + " is gone");
            if (stage.makes_tree && !verdicts_[index].compiles_tree)
                for (const auto& environments : tree_of(index)->watched)
                    ask({index, true}, environments);
            if (!verdicts_[index].changes_contents) ask({index, false}, build_of(index)->watched);
        }
        if (asked.empty()) return;
        const auto answers = evidence_.solve_again(asked);
        for (std::size_t number = 0; number < asked.size(); ++number) {
            const std::string reason = answers.at(number)
                                           ? difference(asked[number].solve, *answers[number])
                                           : "its requirements no longer solve";
            if (questions[number].is_for_tree)
                recompile_tree(questions[number].stage, reason);
            else
                rebuild(questions[number].stage, reason);
        }
    }

    std::string test_reason(const Stage& test) const {
        if (!verdicts_[test.subject].reason.empty()) return "the package is new";
        for (const Index other : test.uses)
            if (!verdicts_[other].reason.empty())
                return "the package of " + graph_.stages[other].id.name + " is new";
        const auto is_tested = [&](const std::string& package) {
            return records_.is_tested(package);
        };
        return std::ranges::all_of(build_of(test.subject)->packages, is_tested)
                   ? ""
                   : "it has not passed yet";
    }

    const graph::Graph& graph_;
    const std::string& project_;
    const Records& records_;
    Evidence& evidence_;
    const Policy policy_;
    graph::Indexes builds_, tests_;
    std::vector<Verdict> verdicts_;
    bool is_of_older_format_ = false;
};

} // namespace

std::vector<Verdict> judge(const graph::Graph& graph, const std::string& project,
                           const Records& records, Evidence& evidence, Policy policy) {
    return Judge(graph, project, records, evidence, policy).run();
}

std::vector<engine::Environments> watched_environments(const graph::Graph& graph,
                                                       const std::string& project,
                                                       const Records& records) {
    std::vector<engine::Environments> all;
    for (const Stage& stage : graph.stages) {
        if (const Key key{project, graph.job, stage.output.tree};
            stage.makes_tree && records.trees.contains(key))
            std::ranges::copy(records.trees.at(key).watched, std::back_inserter(all));
        if (const Key key{project, graph.job, stage.key}; records.builds.contains(key))
            all.push_back(records.builds.at(key).watched);
    }
    std::erase_if(all, [](const auto& environments) { return environments.solve.empty(); });
    return all;
}

std::string tree_difference(const TreeRecord& tree, const Stage& stage, Evidence& evidence) {
    return explained(tree.inputs, evidence.tree_inputs(stage), stage.output.staging.sources,
                     evidence);
}

} // namespace megabuild::state
