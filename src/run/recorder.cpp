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

void Recorder::retire_lost_stages(const graph::Graph& graph) {
    if (!graph.all_keys) return;
    const auto is_lost = [&](const state::Key& key, const auto&) {
        return !has_item(*graph.all_keys, key.name);
    };
    const std::size_t before = store_.journal.builds.size();
    store_.forget_builds(graph.job, is_lost, false);
    if (store_.journal.builds.size() < before)
        store_.channel.withdraw_unlisted(graph.job, graph.releases);
    for (const auto trees = store_.journal.trees; const auto& [key, tree] : trees)
        if (key == key_of(graph, key.name) && !graph.tree_variants.contains(key.name))
            store_.forget_tree(key);
}

void Recorder::retire_lost_jobs(const graph::Graph& graph, const std::string& platform,
                                const Strings& all_jobs) {
    const auto files_of = [&](const std::string& job) {
        std::set<std::string> digests;
        const auto add = [&](const auto& records) {
            for (const auto& [key, record] : records)
                for (const auto input : {state::Input::source, state::Input::recipe_files})
                    if (key.project == store_.workspace.project && key.job == job &&
                        record.inputs.contains(input))
                        digests.insert(record.inputs.at(input));
        };
        add(store_.journal.trees);
        add(store_.journal.builds);
        return digests;
    };
    std::set<std::string> lost;
    for (const auto& [package, record] : store_.journal.packages)
        if (record.project == store_.workspace.project && !has_item(all_jobs, record.job) &&
            package.starts_with(platform + "/") && has_item(graph.releases, record.release) &&
            !std::ranges::includes(files_of(graph.job), files_of(record.job)))
            lost.insert(record.job);
    for (const auto& job : lost) {
        store_.notify("the job " + job +
                      " is gone, and its packages were out of date, so they have left the channel");
        store_.forget_builds(job, [](const auto&, const auto&) { return true; }, false);
        store_.channel.withdraw_unlisted(job, graph.releases);
    }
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
