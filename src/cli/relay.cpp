#include "cli/relay.hpp"

#include "base/log.hpp"
#include "project/ci_settings.hpp"
#include "run/job_inputs.hpp"
#include "spec/local_files.hpp"

namespace megabuild::cli {
namespace {

/// How many folders above the feedstock the spec's paths reach.
std::ptrdiff_t levels_above(spec::Spec spec) {
    std::ptrdiff_t most = 0;
    spec::for_each_path(spec, [&](const yaml::Node& path, spec::PathKind) {
        const Path normal = Path(path.text).lexically_normal();
        most = std::max(most, std::count(normal.begin(), normal.end(), Path("..")));
    });
    return most;
}

/// The engine knows a tree by its source's path, among other things. Through a link in the build
/// folder, that path is the same wherever a job was checked out. Once there is a link, later builds
/// keep to it.
void reach_feedstock_by_link(run::Workspace& workspace, const spec::Spec& spec, bool is_needed,
                             bool dry_run) {
    const Path link = workspace.root / "feedstock";
    Path top = workspace.feedstock;
    for (auto level = levels_above(spec); level > 0; --level) top = top.parent_path();
    std::error_code no_link;
    if (dry_run ? !std::filesystem::equivalent(link, top, no_link)
                : !is_needed && !os::is_link(link))
        return;
    if (!dry_run) {
        std::filesystem::remove(link);
        std::filesystem::create_directory_symlink(top, link);
    }
    workspace.feedstock =
        top == workspace.feedstock ? link : link / workspace.feedstock.lexically_relative(top);
}

} // namespace

Relay::Relay(BuildOptions& options, const project::Project& project, run::Clock::time_point start)
    : options_(options), project_(project) {
    choose_cache_store();
    if (!options.time_budget.empty())
        deadline = start + std::chrono::seconds(
                               ci::parse_time_budget(options.time_budget, {"--time-budget"}));
    if (options.stage == "bindings" && !project.spec)
        throw InputError({}, "a hand-written recipe has no bindings stage",
                         "use --stage build, then --stage test");
    if (!options.hand_over.empty()) run::check_handover_folder(options.hand_over);
    if (options.take_over.empty()) return;
    if (options.dry_run)
        throw InputError({}, "--dry-run changes nothing, so it cannot --take-over");
    handovers_ = run::read_handovers(options.take_over);
    // A newer dependency must not make this job doubt the core that the others build on.
    options.no_refresh = true;
    for (const auto& handover : handovers_)
        if (options.build_root.empty())
            options.build_root = handover.build_folder.parent_path().string();
}

void Relay::take_over(const std::vector<plan::Job>& all, const std::vector<plan::Job>& selected,
                      run::Context& context) {
    for (const auto& job : selected) jobs_.push_back(project_.label(job));
    const bool is_relayed = !handovers_.empty() || !options_.hand_over.empty();
    if (project_.spec)
        reach_feedstock_by_link(context.workspace, *project_.spec, is_relayed, options_.dry_run);
    const auto check_core = [&](const std::string& label,
                                const run::TreeRecord& tree) -> std::string {
        if (!project_.spec) return "it has no spec";
        const auto job = std::ranges::find(
            all, label, [&](const plan::Job& known) { return project_.label(known); });
        const run::JobRecipe recipe(*project_.spec, *job, context,
                                    run::required_program("rattler-build"));
        return run::JobInputs(recipe, context).tree_difference(tree.inputs);
    };
    run::take_over(handovers_, jobs_, check_core, context);
}

void Relay::finish(const run::Stages& stages, bool time_ran_out, run::Context& context) const {
    const bool succeeded = std::ranges::all_of(stages, &run::Stage::succeeded);
    if (succeeded && options_.no_test && (options_.stage.empty() || options_.stage == "test"))
        for (const auto& [package, record] : context.journal.packages)
            if (record.project == context.workspace.project && has_item(jobs_, record.job) &&
                context.channel.find(package) && !context.channel.is_published(package))
                context.channel.publish(package);
    if (time_ran_out)
        log::note("The time budget ran out. Finished objects, trees and packages are kept.");
    if (options_.hand_over.empty() || !(succeeded || time_ran_out)) return;
    const bool must_compile = std::ranges::any_of(
        stages, [](const run::Stage& stage) { return !stage.is_test() && !stage.succeeded(); });
    const bool bindings_follow = options_.stage == "core" && project_.spec &&
                                 project_.spec->packages.size() > 1 &&
                                 project_.spec->packages[1].in_tree;
    run::hand_over(options_.hand_over, jobs_,
                   {.trees = must_compile || bindings_follow,
                    .compiler_cache = must_compile,
                    .pinning = project_.spec ? project_.pinning.path : Path()},
                   context);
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

} // namespace megabuild::cli
