#include "run/split_job.hpp"

#include "base/embedded.hpp"
#include "os/machine.hpp"
#include "run/json.hpp"
#include "run/resume.hpp"
#include "spec/stage_protocol.hpp"

#include <random>
#include <ranges>

namespace megabuild::run {
namespace {

namespace fs = std::filesystem;
using recipe::Output;

std::string new_tree_id() {
    std::random_device random;
    return "t" + std::to_string(random()) + std::to_string(random());
}

/// What the stages of one job do before and after their commands.
class SplitJob {
public:
    SplitJob(const spec::Spec& spec, const plan::Job& job, Context& context,
             const Path& engine_program)
        : recipe(spec, job, context, engine_program), inputs(recipe, context), context_(context),
          workspace_(context.workspace) {}

    JobRecipe recipe;
    JobInputs inputs;
    Needs needs;

    std::string kind_of(const Output& output) const {
        if (output.name == recipe.spec.core().name) return "core";
        if (recipe.spec.package_named(output.name).role == spec::Role::suite) return "suite";
        return recipe.spec.package_named(output.name).role == spec::Role::bindings ? "bindings"
                                                                                   : "metapackage";
    }

    /// "bindings 3.12", with the value of each other axis that only the bindings read.
    std::string name_of(const Output& output) const {
        std::string name = kind_of(output);
        const auto combination = spec::combination_of(recipe.spec, output);
        for (const auto& axis : recipe.spec.matrix.axes)
            if (!axis.per_core && combination.contains(axis.name) &&
                (!axis.is_own() || axis.values.size() > 1))
                name += " " + (axis.is_own() ? axis.name + "=" : "") + combination.at(axis.name);
        return name;
    }

    os::Command prepare_build(const Stage& stage, const Output& output) {
        const bool compiles_core = stage.kind == "core" && !needs.tree.empty();
        make_way_for(stage, compiles_core);
        if (compiles_core) {
            context_.journal.trees.erase(tree_key(recipe));
            context_.journal.save();
            remove_stray_trees(context_);
            tree_ = {.inputs = inputs.of_tree(), .id = new_tree_id()};
            inputs.remember_source();
        } else {
            tree_ = context_.journal.trees.at(tree_key(recipe));
        }
        package_inputs_ = inputs.of_package(output);
        trees_before_ = rattler::trees(workspace_.engine());

        auto overrides = stage.kind == "bindings" ? recipe.bindings_overrides(output, tree_)
                                                  : recipe.overrides(tree_.id);
        overrides.only = recipe.spec.package_named(output.name).role;
        recipe.write(workspace_.current() / "recipe", overrides, {output});
        recipe.stock_channel(workspace_.engine(), stage.kind != "core");
        write_settings(compiles_core, stage.scratch.back());
        return with_package_cache(recipe.engine.build(workspace_.current() / "recipe",
                                                      workspace_.engine(), stage.scratch.back()));
    }

    void conclude_build(Stage& stage, const Output& output, bool succeeded) {
        const auto report = spec::read_stage_report(report_file());
        stage.measured.compiles = report.compiles;
        stage.measured.core_compiles = report.recompiles;
        stage.measured.slowest_files = report.slowest_files;
        const Solve solve, used;
        // Kept even if packaging then failed, so that a wrong licence path does not cost the
        // compile.
        if (stage.kind == "core" && !needs.tree.empty()) keep_tree(solve, used, succeeded);
        if (!succeeded) return;
        context_.channel.accept(
            stage.package, workspace_.engine(),
            {.project = workspace_.project,
             .job = recipe.name,
             .stage = stage.name,
             .release = release(),
             .inputs = inputs.of_package(output) == package_inputs_ ? package_inputs_
                                                                    : edited_while_building(),
             .tree_id = tree_.id,
             .watched = stage.kind == "bindings" ? inputs.watched_for_package(output, solve, used)
                                                 : Solve()});
        warn_of_python_in_core(stage, report.python_bound);
    }

    /// A package that needs Python may export itself as a dependency.
    void warn_of_python_in_core(const Stage& stage, const Strings& python_bound) const {
        for (const Json entry =
                 Json::parse(context_.journal.packages.at(stage.package).index_entry);
             const auto& dependency : entry.value("depends", Strings()))
            if (const std::string name = split(dependency, ' ').front();
                has_item(python_bound, name))
                context_.channel.notices.push_back(
                    recipe.spec.core().name + " depends on " + name +
                    ", which needs Python; if only the bindings use it, list it in "
                    "core.requirements.ignore_run_exports.by_name");
    }

    os::Command prepare_test(const Stage& stage) const {
        os::Command command =
            recipe.engine.test(workspace_.untested() / stage.package, stage.scratch.back());
        command.environment["CPU_COUNT"] = "1";
        for (const auto& emulator : context_.emulators)
            if (emulator.platform == recipe.job.target.platform) emulator.apply_to(command);
        return with_package_cache(command);
    }

private:
    /// The engine's cache has one place for a name and build, whatever the platform. A cross build
    /// swaps such entries, which must not happen under another build.
    os::Command with_package_cache(os::Command command) const {
        if (const auto& platform = recipe.job.target.platform; platform != os::native_platform())
            command.environment["RATTLER_CACHE_DIR"] =
                (workspace_.package_cache / ("cross-" + platform)).string();
        return command;
    }

    std::string release() const {
        return release_of(recipe.spec.version, recipe.core().build_number);
    }
    Path report_file() const { return workspace_.current() / "report.json"; }

    /// Takes out of the channel what the stage outdates, whether or not this run builds it again.
    void make_way_for(const Stage& stage, bool compiles_core) {
        Channel& channel = context_.channel;
        for (const auto& output : std::views::reverse(recipe.job.outputs)) {
            const std::string package = recipe.package(output);
            if (compiles_core || package == stage.package)
                channel.withdraw(package);
            else if (stage.kind == "core")
                channel.hold(package);
        }
        channel.withdraw_if([&](const PackageRecord& record) {
            return record.project == workspace_.project && record.job == recipe.name &&
                   record.release == release() &&
                   (compiles_core || record.stage == stage.name ||
                    (stage.kind == "bindings" &&
                     record.stage == "suite" + stage.name.substr(stage.kind.size())));
        });
    }

    void write_settings(bool compiles_core, const Path& temp) const {
        if (const auto hook = recipe.overrides("").bash_hook; !hook.empty())
            write_atomically(hook, embedded_files().at("templates/skip_host_activation.sh"));
        fs::remove(report_file());
        os::remove_folder(rattler::parked_tree(workspace_.engine()));
        spec::write_stage_settings(recipe.overrides("").settings_file,
                                   {.environment = context_.compile_environment(temp),
                                    .launcher = context_.compiler_cache.launcher(),
                                    .tree_is_built = !compiles_core,
                                    .parked_tree = rattler::parked_tree(
                                        workspace_.engine(), compiles_core ? "" : tree_.folder),
                                    .report = report_file()});
    }

    void keep_tree(const Solve& solve, const Solve& used, bool must_exist) {
        const Path engine = workspace_.engine();
        for (const auto& name : rattler::trees(engine)) {
            if (has_item(trees_before_, name)) continue;
            if (fs::exists(rattler::parked_tree(engine)))
                fs::rename(rattler::parked_tree(engine), rattler::parked_tree(engine, name));
            if (rattler::tree_is_whole(engine, name)) tree_.folder = name;
        }
        if (tree_.folder.empty() && must_exist)
            throw Failure("the engine kept no staging tree; use rattler-build " +
                          rattler::tested_version);
        if (tree_.folder.empty()) return;
        if (inputs.of_tree() != tree_.inputs) tree_.inputs = edited_while_building();
        tree_.used = used;
        tree_.watched = inputs.watched_for_tree(solve, used);
        context_.journal.trees[tree_key(recipe)] = tree_;
        context_.journal.save();
    }

    Context& context_;
    const Workspace& workspace_;
    // Of the running compile.
    TreeRecord tree_;
    Fingerprint package_inputs_;
    Strings trees_before_;
};

std::string test_reason(const Stage& build, const Stage& core, const Channel& channel) {
    if (!build.reason.empty()) return "the package is new";
    if (!core.reason.empty()) return "the core's package is new";
    return channel.is_published(build.package) ? "" : "it has not passed yet";
}

} // namespace

void plan_split_job(Stages& stages, const spec::Spec& spec, const plan::Job& planned,
                    const std::vector<Output>& selected, Context& context,
                    const Path& engine_program) {
    const auto job = std::make_shared<SplitJob>(spec, planned, context, engine_program);
    job->needs = find_needs(job->recipe, job->inputs, selected, context);
    const Workspace& workspace = context.workspace;
    const Stage *core = nullptr, *core_test = nullptr;
    std::vector<const Stage*> bindings_tests;
    for (const auto& output : selected) {
        const std::string package = job->recipe.package(output);
        Stage& build = add_stage(
            stages, {
                        .job = job->recipe.name,
                        .kind = job->kind_of(output),
                        .name = job->name_of(output),
                        .package = package,
                        .reason = job->needs.packages.at(package),
                        .prepare = [job, output](
                                       Stage& stage) { return job->prepare_build(stage, output); },
                        .conclude =
                            [job, output](Stage& stage, bool succeeded) {
                                job->conclude_build(stage, output, succeeded);
                            },
                        .scratch = {rattler::build_folder(workspace.engine()),
                                    workspace.temp() / "compile"},
                    });
        Stage& test = add_stage(
            stages, {
                        .job = build.job,
                        .kind = "test",
                        .name = "test " + build.name,
                        .package = package,
                        .reason = test_reason(build, core ? *core : build, context.channel),
                        .needs = {&build},
                        .prepare = [job](Stage& stage) { return job->prepare_test(stage); },
                        .conclude =
                            [&context](Stage& stage, bool passed) {
                                if (passed) context.channel.publish(stage.package);
                            },
                        .scratch = {workspace.temp() / ("test" + std::to_string(stages.size()))},
                    });
        if (build.kind == "core") {
            core = &build;
            core_test = &test;
            continue;
        }
        build.needs = {core};
        test.needs.push_back(core_test);
        if (build.kind == "bindings") bindings_tests.push_back(&test);
        if (build.kind == "metapackage") test.needs_one_of = bindings_tests;
        for (const Stage* tested : bindings_tests)
            if (build.kind == "suite" &&
                tested->name == "test bindings" + build.name.substr(build.kind.size()))
                test.needs.push_back(tested);
    }
}

void check_with_engine(const spec::Spec& spec, const plan::Job& job, Context& context,
                       const Path& engine_program) {
    JobRecipe(spec, job, context, engine_program).render();
}

void remove_stray_trees(const Context& context) {
    for (const auto& name : rattler::trees(context.workspace.engine()))
        if (std::ranges::none_of(context.journal.trees,
                                 [&](const auto& entry) { return entry.second.folder == name; }))
            rattler::remove_tree(context.workspace.engine(), name);
}

} // namespace megabuild::run
