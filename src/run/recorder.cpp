#include "run/recorder.hpp"

#include <ranges>

namespace megabuild::run {

state::Key Recorder::key_of(const graph::Graph& graph, const std::string& name) const {
    return {store_.workspace.project, graph.job, name};
}

Strings Recorder::packages_of(const graph::Graph& graph, graph::Index build) const {
    const auto record = store_.journal.builds.find(key_of(graph, graph.stages[build].key));
    return record == store_.journal.builds.end() ? Strings() : record->second.packages;
}

void Recorder::hold_untested(const Tasks& tasks) {
    for (const auto& task : std::views::reverse(tasks)) {
        if (!task.is_test() || task.succeeded()) continue;
        for (const auto& package : packages_of(*task.graph, task.stage().subject)) {
            const auto record = store_.journal.packages.find(package);
            // One of an earlier version stays as it is.
            if (record == store_.journal.packages.end() ||
                !has_item(task.graph->releases, record->second.release))
                continue;
            store_.channel.hold(package);
            record->second.tested_with.clear();
            store_.journal.save();
        }
    }
}

void Recorder::publish_all(const graph::Graph& graph) {
    for (graph::Index index = 0; index < graph.stages.size(); ++index)
        for (const auto& package : packages_of(graph, index))
            if (store_.channel.find(package)) store_.channel.publish(package);
}

void Recorder::started(const Task& task) {
    if (task.is_test()) return;
    const graph::Graph& graph = *task.graph;
    const graph::Stage& stage = task.stage();
    if (task.verdict.compiles_tree) store_.forget_tree(key_of(graph, stage.output.tree));
    store_.forget_builds(
        graph.job, [&](const state::Key& key, const auto&) { return key.name == stage.key; },
        task.verdict.changes_contents);
    store_.forget_builds(
        graph.job,
        [&](const state::Key& key, const auto&) {
            return graph.all_keys && !has_item(*graph.all_keys, key.name);
        },
        false);
    store_.channel.withdraw_unlisted(graph.job, graph.releases);
}

void Recorder::produced(const Task& task, const Products& products) {
    const graph::Graph& graph = *task.graph;
    const graph::Stage& stage = task.stage();
    state::Journal& journal = store_.journal;
    if (products.tree) {
        journal.trees[key_of(graph, stage.output.tree)] = *products.tree;
        journal.save();
    }
    if (products.build) {
        for (const auto& package : products.packages)
            store_.channel.accept(package.name, package.file,
                                  {.project = store_.workspace.project,
                                   .job = graph.job,
                                   .release = package.release,
                                   .sha256 = package.sha256,
                                   .index_entry = package.index_entry,
                                   .origin = products.build->origin});
        journal.builds[key_of(graph, stage.key)] = *products.build;
        journal.save();
    }
    if (products.tested_with.empty()) return;
    for (const auto& package : packages_of(graph, stage.subject))
        if (const auto record = journal.packages.find(package); record != journal.packages.end())
            record->second.tested_with = products.tested_with;
    journal.save();
    store_.channel.publish_tested();
}

} // namespace megabuild::run
