#include "run/relay.hpp"

#include "graph/phases.hpp"
#include "project/ci_settings.hpp"
#include "run/evidence.hpp"

namespace megabuild::run {
namespace {

Strings names_of(const std::list<Job>& jobs) {
    Strings names;
    for (const auto& job : jobs) names.push_back(job.graph.job);
    return names;
}

} // namespace

Relay::Relay(Options& options, const project::Project& project, Time start)
    : options_(options), project_(project) {
    choose_cache_store();
    if (!options.time_budget.empty())
        deadline = start + std::chrono::seconds(
                               ci::parse_time_budget(options.time_budget, {"--time-budget"}));
    if (!project.spec) graph::check_choice_for_recipe(options.stage);
    if (!options.hand_over.empty()) state::check_handover_folder(options.hand_over);
    if (options.take_over.empty()) return;
    if (options.dry_run)
        throw InputError({}, "--dry-run changes nothing, so it cannot --take-over");
    handovers_ = state::read_handovers(options.take_over);
    // A newer dependency must not make this leg doubt the tree that the others build on.
    options.no_refresh = true;
    for (const auto& handover : handovers_)
        if (options.build_root.empty())
            options.build_root = handover.build_folder.parent_path().string();
}

void Relay::take_over(const std::list<Job>& jobs, state::Store& store) const {
    const auto check_tree = [&](const state::Key& key, const state::TreeRecord& tree) {
        const Job& job =
            *std::ranges::find(jobs, key.job, [](const Job& one) { return one.graph.job; });
        JobEvidence evidence(job, store);
        for (const auto& stage : job.graph.stages)
            if (stage.makes_tree && stage.output.tree == key.name)
                return state::tree_difference(tree, stage, evidence);
        return std::string();
    };
    state::take_over(handovers_, names_of(jobs), check_tree, store);
}

void Relay::hand_over(const std::list<Job>& jobs, const Tasks& tasks, state::Store& store) const {
    if (options_.hand_over.empty()) return;
    const bool must_compile = std::ranges::any_of(
        tasks, [](const Task& task) { return !task.is_test() && !task.succeeded(); });
    const auto needs_tree_later = [&](const graph::Stage& stage) {
        return !stage.output.tree.empty() &&
               graph::turn_of(stage, options_.stage) == graph::Turn::later;
    };
    const bool trees_are_needed = std::ranges::any_of(jobs, [&](const Job& job) {
        return std::ranges::any_of(job.graph.stages, needs_tree_later);
    });
    state::hand_over(options_.hand_over, names_of(jobs),
                     {.trees = must_compile || trees_are_needed,
                      .compiler_cache = must_compile,
                      .pinning = project_.spec ? project_.pinning.path : Path()},
                     store);
}

void Relay::choose_cache_store() {
    const ci::Settings settings = project::ci_settings(project_);
    cache_size = settings.cache_size;
    cache_store = options_.cache.empty() ? settings.cache
                                         : ci::parse_cache_store(options_.cache, {"--cache"});
    if (cache_store.config_file.empty()) return;
    const Path file = (options_.cache.empty() ? project_.folder : Path()) / cache_store.config_file;
    if (!std::filesystem::is_regular_file(file))
        throw InputError({file.string()}, "this sccache configuration does not exist");
    cache_store.config_file = std::filesystem::absolute(file).string();
}

} // namespace megabuild::run
