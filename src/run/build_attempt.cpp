#include "base/embedded.hpp"
#include "engine/package_contents.hpp"
#include "engine/trees.hpp"
#include "graph/spec_graph.hpp"
#include "os/machine.hpp"
#include "recipe/conda_functions.hpp"
#include "run/attempt.hpp"
#include "run/private_recipe.hpp"
#include "run/scene.hpp"
#include "run/shared_files.hpp"
#include "run/source_cache.hpp"
#include "run/watched.hpp"
#include "spec/stage_protocol.hpp"

namespace megabuild::run {
namespace {

class BuildAttempt final : public Attempt {
public:
    BuildAttempt(Task& task, Workshop workshop, std::unique_ptr<state::Inputs> look)
        : task_(task), stage_(task.stage()), shop_(std::move(workshop)), job_(shop_.job),
          store_(shop_.store), workspace_(store_.workspace), lane_(shop_.lane),
          look_(std::move(look)) {}

    os::Command prepare() override {
        const auto look =
            look_ ? std::move(look_)
                  : std::make_unique<state::Inputs>(job_.facts, workspace_, store_.digests);
        state::Inputs& inputs = *look;
        record_ = {.inputs = inputs.of_build(stage_)};
        request_ = {
            .recipe = {job_.facts.recipe_folder, graph::narrowed(job_.selected, stage_.variant)},
            .output = &stage_.output,
            .real_folder = lane_.engine(),
            .temp = shop_.temp,
            .jobs = shop_.machine.allowance.jobs,
            .is_tested = shop_.runs_tests};
        give_siblings();
        record_.origin = inputs.origin(stage_, give_tree(inputs));
        give_sources(stage_.output.own, inputs);
        if (job_.is_generated())
            give_private_recipe(inputs);
        else
            request_.launcher = {shop_.cache.launcher(), shop_.cache.client_environment()};
        os::Command command = job_.engine->build(request_);
        command.swaps = lane_.swaps();
        return command;
    }

    Products conclude(bool succeeded) override {
        if (lane_.is_main()) store_.trees.take_back();
        Scene(lane_.build_folder()).forget_our_variables();
        const spec::StageReport report = read_report();
        state::Inputs now(job_.facts, workspace_, store_.digests);
        Products products;
        if (task_.verdict.compiles_tree) products.tree = finished_tree(report, now);
        if (!succeeded) return products;
        if (task_.verdict.compiles_tree && !products.tree)
            throw Failure("the engine reported success, but kept no staging tree");
        try {
            finish_build(report, now, products);
        } catch (const Failure& failure) {
            task_.failure = failure.what();
        }
        return products;
    }

private:
    state::Key key_of(const std::string& name) const {
        return {workspace_.project, job_.graph.job, name};
    }

    Path report_file() const { return workspace_.current() / "report.json"; }

    const state::TreeRecord& recorded_tree(const std::string& name) const {
        const auto tree = store_.journal.trees.find(key_of(name));
        if (tree == store_.journal.trees.end()) throw Failure("the tree " + name + " is gone");
        return tree->second;
    }

    void give_siblings() {
        for (const graph::Index index : stage_.uses) {
            const graph::Stage& sibling = job_.graph.stages[index];
            const state::BuildRecord& build = store_.journal.builds.at(key_of(sibling.key));
            record_.built_on[sibling.key] = build.contents_id();
            sibling_names_.push_back(sibling.output.name);
            for (const auto& package : build.packages)
                request_.siblings[package] = store_.channel.file_of(package);
        }
    }

    /// Returns what the tree is compiled from.
    state::Fingerprint give_tree(state::Inputs& inputs) {
        if (lane_.is_main()) store_.trees.remove_strays(store_.journal);
        if (stage_.output.tree.empty()) return {};
        if (!task_.verdict.compiles_tree) {
            const state::TreeRecord& tree = recorded_tree(stage_.output.tree);
            record_.tree_id = tree.id;
            // A stage that compiles gets all of the source from its script.
            if (job_.is_generated() && !job_.package_of(stage_).is_built_later())
                engine::show_parked_files(store_.trees.folder(tree.id),
                                          stage_.output.packaged_sources);
            store_.trees.share(tree.id, lane_.engine());
            return tree.inputs;
        }
        new_tree_ = {.inputs = inputs.of_tree(stage_, job_.graph),
                     .id = state::new_tree_id(),
                     .engine_version = job_.setup.program.version};
        give_sources(stage_.output.staging, inputs);
        record_.tree_id = new_tree_.id;
        store_.trees.lend(new_tree_.id);
        return new_tree_.inputs;
    }

    void give_sources(const engine::Work& work, state::Inputs& inputs) {
        const state::SourceState& source = inputs.source_state(work.sources);
        store_.digests.remember(source.digest, source.files);
        drop_outdated_sources(work.sources, inputs, *job_.engine, workspace_.root / "fetched");
    }

    void give_private_recipe(state::Inputs& inputs) {
        const spec::Spec& spec = *job_.project.spec;
        spec::Overrides overrides = graph::overrides_for(
            stage_, stage_.pinned_to_tree.empty() ? engine::Solve()
                                                  : recorded_tree(stage_.pinned_to_tree).used);
        overrides.settings_file = (workspace_.current() / "settings.json").string();
        if (spec.uses_mingw && job_.selected.target.platform == "win-64") {
            overrides.bash_hook = (workspace_.current() / "hook.sh").string();
            write_atomically(lane_.real(overrides.bash_hook),
                             embedded_files().at("templates/skip_host_activation.sh"));
        }
        const PrivateRecipe recipe = lay_out_recipe(
            spec, overrides, stage_, job_.facts.recipe_folder, inputs, workspace_, lane_);
        request_.recipe.folder = recipe.folder;
        was_edited_ = !recipe.is_as_listed;
        std::filesystem::remove(lane_.real(report_file()));
        Scene(lane_.build_folder()).begin(Scene::label_of(stage_, job_.graph, inputs));
        spec::write_stage_settings(lane_.real(overrides.settings_file), settings_for(recipe));
        if (uses_spares()) give_spares(recipe);
    }

    /// Its paths are those that the lane sees.
    spec::StageSettings settings_for(const PrivateRecipe& recipe) const {
        const Path build_folder = engine::build_folder(workspace_.engine());
        auto environment = shop_.machine.compile_environment(shop_.cache, shop_.temp);
        environment["MEGABUILD_SCENE"] = Scene(build_folder).record().string();
        if (shop_.stops_for_shell) environment["MEGABUILD_STOP"] = "1";
        return {.environment = environment,
                .launcher = shop_.cache.launcher(),
                .tree_is_built = !task_.verdict.compiles_tree,
                .source = recipe.source_for_script,
                .parked_tree = engine::parking_place(engine::tree_slot(workspace_.engine())),
                .packaged_sources = stage_.output.packaged_sources,
                .spares = uses_spares() ? state::Spares::place_in(build_folder) : Path(),
                .kept_objects =
                    shop_.reuses_earlier_work ? workspace_.kept_objects(job_.graph.job) : Path(),
                .report = report_file(),
                .places = places_of_packages(*job_.project.spec)};
    }

    bool uses_spares() const {
        const spec::Package& package = job_.package_of(stage_);
        return shop_.reuses_earlier_work && state::Spares::are_usable &&
               (task_.verdict.compiles_tree ||
                (package.is_built_later() && package.noarch.empty()));
    }

    void give_spares(const PrivateRecipe& recipe) {
        using enum state::Spares::Kind;
        if (!recipe.source_for_script.empty())
            store_.spares.lend_copy(source, lane_.build_folder());
        else if (!stage_.output.tree.empty() && !task_.verdict.compiles_tree)
            store_.spares.lend_copy(tree, lane_.build_folder());
        store_.spares.lend_tools(lane_.build_folder(), shop_.expects_company);
    }

    spec::StageReport read_report() {
        Measurements& measured = task_.measured;
        if (!job_.is_generated()) {
            measured.compiles = measured.cache_hits + measured.cache_misses;
            return {};
        }
        spec::StageReport report = spec::read_stage_report(lane_.real(report_file()));
        measured.compiles = report.compiles;
        measured.recompiles = report.recompiles;
        measured.reused = report.reused;
        measured.slowest_files = report.slowest_files;
        return report;
    }

    /// Inputs that changed while the stage ran cannot vouch for what it made, and nor can those
    /// that can no longer be read. What it made is kept all the same, for the rest of this run.
    state::Fingerprint vouched(const state::Fingerprint& at_start,
                               const std::function<state::Fingerprint()>& now) const {
        try {
            if (!was_edited_ && !job_.recipe_was_edited() && now() == at_start) return at_start;
        } catch (const std::runtime_error& error) {
            log::debug(error.what());
        }
        store_.notify("the inputs of " + task_.title() +
                      " changed while it ran, so the next run builds it again");
        return {{state::Input::edited, ""}};
    }

    /// A hand-written script does not tell what it read, so there every package counts.
    engine::Environments watched(engine::Environments environments, const engine::Work& work,
                                 const spec::StageReport& report) const {
        std::ranges::copy(work.merged_specs, std::back_inserter(environments.specs["host"]));
        return leave_out(job_.is_generated()
                             ? keep_used(environments, report.used, stage_.output.needs.build)
                             : environments,
                         sibling_names_);
    }

    std::optional<state::TreeRecord> finished_tree(const spec::StageReport& report,
                                                   state::Inputs& now) {
        const Path folder = store_.trees.folder(new_tree_.id);
        if (!engine::tree_is_whole(folder)) return std::nullopt;
        state::TreeRecord tree = new_tree_;
        tree.left_out = job_.is_generated() ? report.left_out : engine::tree_files(folder);
        tree.inputs = vouched(tree.inputs, [&] { return now.of_tree(stage_, job_.graph); });
        for (const auto& environments : engine::tree_environments(folder)) {
            tree.used = packages_named(environments.solve, report.used);
            // Nothing that a Python gave a generated recipe's tree reaches a package.
            tree.watched.push_back(leave_out(watched(environments, stage_.output.staging, report),
                                             job_.is_generated() ? Strings{"python"} : Strings()));
        }
        return tree;
    }

    void finish_build(const spec::StageReport& report, state::Inputs& now, Products& products) {
        engine::Built built = job_.engine->collect(request_);
        if (stage_.keeps_tree_only) built.packages.clear();
        for (const auto& package : built.packages) {
            if (job_.is_generated()) refuse_shared_files(job_, stage_, package.file, store_, now);
            engine::refuse_secrets_in(package.file, shop_.secrets);
            record_.packages.push_back(package.name);
            warn_of_python(package, report.python_bound);
        }
        record_.inputs = vouched(record_.inputs, [&] { return now.of_build(stage_); });
        record_.watched = watched(built.environments, stage_.output.own, report);
        if (!products.tree) record_.left_out = report.left_out;
        products.packages = built.packages;
        products.build = record_;
    }

    /// A package that needs Python may export itself as a dependency.
    void warn_of_python(const engine::Package& package, const Strings& python_bound) const {
        for (const auto& dependency : package.depends)
            if (const std::string name = recipe::package_name(dependency);
                has_item(python_bound, name))
                store_.notify(stage_.output.name + " depends on " + name +
                              ", which needs Python; if only the bindings use it, list it in "
                              "core.requirements.ignore_run_exports.by_name");
    }

    Task& task_;
    const graph::Stage& stage_;
    const Workshop shop_;
    const Job& job_;
    state::Store& store_;
    const state::Workspace& workspace_;
    const Lane& lane_;
    std::unique_ptr<state::Inputs> look_;
    engine::BuildRequest request_;
    state::BuildRecord record_;
    state::TreeRecord new_tree_;
    Strings sibling_names_;
    bool was_edited_ = false;
};

} // namespace

std::unique_ptr<Attempt> build_attempt(Task& task, Workshop workshop,
                                       std::unique_ptr<state::Inputs> look) {
    return std::make_unique<BuildAttempt>(task, std::move(workshop), std::move(look));
}

} // namespace megabuild::run
