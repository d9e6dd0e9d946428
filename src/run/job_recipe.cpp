#include "run/job_recipe.hpp"

#include "ci/job_file.hpp"
#include "recipe/conda_functions.hpp"
#include "run/json.hpp"
#include "spec/variants_file.hpp"

namespace megabuild::run {
namespace {

namespace fs = std::filesystem;

Strings exact_specs(const Solve& solve, const std::string& environment) {
    Strings specs;
    if (solve.contains(environment))
        for (const auto& [name, package] : solve.at(environment))
            specs.push_back(name + " ==" + package.version + " " + package.build);
    return specs;
}

/// The line that the engine's message points at in `recipe.yaml`, or 0.
int line_in_recipe(const std::string& message) {
    const std::string marker = "recipe.yaml:";
    const auto at = message.find(marker);
    return at == std::string::npos
               ? 0
               : static_cast<int>(
                     parse_integer(split(message.substr(at + marker.size(), 12), ':')[0])
                         .value_or(0));
}

} // namespace

Strings users_recipe_files(const Path& feedstock) {
    const Path folder = feedstock / "recipe";
    Strings files;
    std::error_code not_generated_yet;
    for (const auto& entry : fs::recursive_directory_iterator(
             folder, fs::directory_options::follow_directory_symlink, not_generated_yet)) {
        const std::string path = entry.path().lexically_relative(folder).generic_string();
        const bool is_ours = path == "recipe.yaml" || path == spec::variants_file_name ||
                             path.starts_with("megabuild_stage/");
        if (entry.is_regular_file() && !is_ours && !has_text(path, "__pycache__"))
            files.push_back(path);
    }
    return files;
}

JobRecipe::JobRecipe(const spec::Spec& of_spec, plan::Job planned, Context& context,
                     const Path& engine_program)
    : spec(of_spec), job(std::move(planned)),
      name(spec.job_name(spec::combination_of(spec, core()))),
      engine{.program = engine_program,
             .channels = context.settings.channels,
             .platform = job.target.platform,
             .cuda = job.cuda_version(),
             .variants_name_channels = job.variants.contains("channel_sources")},
      context_(context) {
    if (fs::exists(context.workspace.output / "noarch" / "repodata.json"))
        engine.channels.insert(engine.channels.begin(), context.workspace.output.string());
    engine.channels.emplace_back("conda-forge");
}

void JobRecipe::write(const Path& folder, const spec::Overrides& overrides,
                      const std::vector<recipe::Output>& only) const {
    os::remove_folder(folder);
    auto files = spec::generate(spec, folder, overrides).folder.files;
    plan::Job narrowed = job;
    for (auto& [key, values] : narrowed.variants) {
        Strings wanted;
        for (const auto& output : only)
            if (output.variant.contains(key)) wanted.push_back(output.variant.at(key));
        if (!wanted.empty())
            std::erase_if(values,
                          [&](const std::string& value) { return !has_item(wanted, value); });
    }
    files.erase(spec::variants_file_name);
    files["variants.yaml"] = ci::job_file_text(narrowed);
    for (const auto& [path, text] : files) write_atomically(folder / path, text);
    for (const auto& path : users_recipe_files(context_.workspace.feedstock)) {
        fs::create_directories((folder / path).parent_path());
        fs::copy_file(context_.workspace.feedstock / "recipe" / path, folder / path);
    }
}

Json JobRecipe::render() const {
    const Path folder = context_.private_folder.path() / "recipe";
    write(folder, {});
    const auto answer =
        os::run_captured(engine.render(folder, context_.private_folder.path() / "channel", false));
    if (answer.status != 0) {
        const auto generated = spec::generate(spec, context_.workspace.feedstock / "recipe");
        const Position place{generated.folder.path_of("recipe.yaml"),
                             line_in_recipe(answer.errors)};
        throw InputError(generated.locate(place),
                         "rattler-build refuses this, in the job " + name + ":\n" +
                             rattler::closing_error(answer.errors),
                         "it must be valid in recipe.yaml too");
    }
    Json by_package;
    for (const auto& output : Json::parse(answer.output))
        by_package[rattler::package_of(output)] = output;
    for (const auto& output : job.outputs)
        if (!by_package.contains(package(output)))
            throw Failure("this rattler-build does not name " + package(output) +
                          " as megabuild expects; use rattler-build " + rattler::tested_version);
    return by_package;
}

std::map<std::string, Solve> JobRecipe::solve(const std::vector<recipe::Output>& bindings,
                                              const TreeRecord& tree) const {
    const Path folder = context_.private_folder.path() / "recipe",
               channel = context_.private_folder.path() / "channel";
    spec::Overrides changes =
        bindings.empty() ? overrides(tree.id) : bindings_overrides(bindings[0], tree);
    changes.core_solve = spec.core().name + "-solve";
    write(folder, changes, bindings);
    stock_channel(channel, !bindings.empty());
    const auto answer = os::run_captured(engine.render(folder, channel, true));
    if (answer.status != 0) throw Failure(rattler::closing_error(answer.errors));
    std::map<std::string, Solve> solves;
    for (const auto& output : Json::parse(answer.output))
        solves[output.at("recipe").at("package").at("name") == changes.core_solve
                   ? "core"
                   : rattler::package_of(output)] = rattler::solve_of(output);
    return solves;
}

spec::Overrides JobRecipe::overrides(const std::string& tree_id) const {
    return {.settings_file = (context_.workspace.current() / "settings.json").string(),
            .bash_hook = spec.uses_mingw && job.target.platform == "win-64"
                             ? (context_.workspace.current() / "hook.sh").string()
                             : "",
            .only = spec::Role::core,
            .feedstock = context_.workspace.feedstock.string(),
            .tree_id = tree_id};
}

spec::Overrides JobRecipe::bindings_overrides(const recipe::Output& output,
                                              const TreeRecord& tree) const {
    spec::Overrides result = overrides(tree.id);
    result.only = spec::Role::bindings;
    result.build_pins = exact_specs(tree.used, "build");
    result.host_pins = exact_specs(tree.used, "host");
    for (const auto& [environment, packages] : tree.used)
        for (const auto& [package_name, pinned] : packages)
            result.indirect_pins.push_back(package_name);
    for (const auto* direct : {&output.build_requirements, &output.host_requirements})
        for (const auto& requirement : *direct)
            std::erase(result.indirect_pins, recipe::package_name(requirement));
    return result;
}

void JobRecipe::stock_channel(const Path& folder, bool with_core) const {
    os::remove_folder(folder / job.target.platform);
    // The engine cannot index a channel that it made earlier and that has lost this folder.
    fs::create_directories(folder / job.target.platform);
    if (!with_core) return;
    fs::copy_file(context_.channel.file_of(package(core())), folder / package(core()));
}

std::string JobRecipe::package(const recipe::Output& output) const {
    return job.target.platform + "/" + output.name + "-" + output.version + "-" +
           output.build_string + ".conda";
}

} // namespace megabuild::run
