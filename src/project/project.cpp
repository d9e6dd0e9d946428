#include "project/project.hpp"

#include "base/log.hpp"
#include "ci/job_file.hpp"
#include "ci/job_file_reader.hpp"
#include "os/machine.hpp"
#include "plan/selection.hpp"
#include "project/followed_pins.hpp"
#include "project/surroundings.hpp"
#include "spec/bot_update.hpp"
#include "spec/local_files.hpp"
#include "spec/variants_file.hpp"

namespace megabuild::project {
namespace {

namespace fs = std::filesystem;

InputError no_spec(const Path& folder, const std::string& also_missing) {
    std::string hint = "write one, or name another folder";
    for (const auto& entry : fs::directory_iterator(folder))
        if (const auto name = entry.path().filename().string(); nearest(name, {spec::file_name}))
            hint = "rename " + name + " to " + spec::file_name;
    if (fs::exists(folder / "meta.yaml") || fs::exists(folder / "recipe.yaml"))
        hint = "name the feedstock, which is the folder above";
    return {{folder.string()}, "there is no " + spec::file_name + also_missing + " here", hint};
}

void lay_pinning_under(plan::Inputs& generated, const plan::Inputs& forge) {
    generated.pinning = forge.pinning;
    generated.migrations = forge.migrations;
    generated.fallback_docker_image = forge.fallback_docker_image;
    for (auto& target : generated.targets)
        for (const auto& named : forge.targets)
            if (named.platform == target.platform) target.environment = named.environment;
}

/// A job's file has every key that the recipe uses, and these would bring back the other jobs'
/// values.
void drop_variant_files(recipe::Folder& recipe) {
    for (const char* name : {"conda_build_config.yaml", "variants.yaml"}) recipe.files.erase(name);
}

std::vector<plan::Job> recipe_jobs_with_only(Project& project, const variant::File& variants,
                                             const plan::Target& target) {
    plan::Feedstock& feedstock = *project.feedstock;
    feedstock.settings.targets = {target};
    feedstock.pinning = {.config = variants};
    feedstock.migrations.clear();
    drop_variant_files(feedstock.recipe);
    plan::Inputs inputs = project.inputs();
    inputs.render_as_native = false;
    return plan::jobs(inputs);
}

/// A job's file for Windows names MSVC's packages.
void put_mingw_into(plan::Job& job, Project& project) {
    if (!job.cuda_version().empty())
        throw InputError({}, "cannot build for win-64: CUDA does not work with MinGW",
                         "build this job on Windows");
    use_mingw(project);
    const variant::File own{spec::file_name, spec::variants_file(*project.spec).text};
    const variant::Config config = plan::pinning_on({.pinning = own}, job.target.platform);
    for (const auto& key : project.spec->toolchain_keys())
        if (job.variants.contains(key) && config.values.find(key))
            job.variants[key] = {config.values.at(key).front().text};
}

std::vector<plan::Job> spec_jobs_with_only(Project& project, const variant::File& variants,
                                           const plan::Target& target) {
    if (target.platform != target.build_platform &&
        !spec::can_cross_build(target.build_platform, target.platform))
        throw InputError({variants.path},
                         "this job is for " + target.platform + ", and this machine is " +
                             target.build_platform,
                         "build it on a machine of its platform");
    // The recipe that is written to the feedstock keeps MSVC.
    plan::Inputs& inputs = project.of_job_file.emplace(spec::plan_inputs(
        *project.spec, project.spec->uses_mingw
                           ? spec::generate(*project.spec, project.folder / "recipe")
                           : *project.generated));
    inputs.targets = {{target.platform, target.platform}};
    inputs.pinning = variants;
    drop_variant_files(inputs.recipe);
    return project.jobs();
}

/// Reads the spec, with any update that a bot made in its recipe, and generates the recipe.
void add_spec(Project& project, const Options& options, const spec::Surroundings& surroundings) {
    const auto take = [&](spec::Spec read) {
        project.generated = spec::generate(read, project.folder / "recipe");
        project.spec = std::move(read);
    };
    take(spec::read(project.folder, surroundings));
    if (options.force) return;
    auto update = spec::find_bot_update(project.folder, *project.generated);
    if (update) take(spec::read(project.folder, surroundings, update->spec_bytes));
    project.generated->bot_update = std::move(update);
}

} // namespace

/// People also name the spec itself.
Path feedstock_folder(const Options& options) {
    const Path given = options.folder;
    if (given.filename() == spec::file_name && fs::is_regular_file(given))
        return given.has_parent_path() ? given.parent_path() : ".";
    if (!fs::is_directory(given))
        throw InputError({options.folder},
                         fs::exists(given) ? "this is not a folder" : "this folder does not exist",
                         "name the folder that holds " + spec::file_name + " or recipe/");
    return given;
}

plan::Inputs Project::inputs() const {
    if (!spec) return plan::inputs_of(*feedstock);
    if (of_job_file) return *of_job_file;
    plan::Inputs planned = spec::plan_inputs(*spec, *generated);
    if (feedstock) lay_pinning_under(planned, plan::inputs_of(*feedstock));
    return planned;
}

recipe::Format Project::recipe_format() const {
    return spec ? recipe::Format::recipe_yaml : feedstock->settings.format();
}

std::vector<plan::Job> Project::jobs(bool with_outputs) const {
    if (spec) return spec::jobs(*spec, *generated, inputs());
    plan::Inputs planned = inputs();
    planned.list_outputs = with_outputs;
    return plan::jobs(planned);
}

std::string Project::label(const plan::Job& job) const {
    return spec ? spec->job_name(spec::combination_of(*spec, job)) : job.name;
}

std::vector<plan::Job> Project::select(const std::vector<plan::Job>& all, const Strings& only,
                                       Strings names) const {
    Strings labels;
    for (const auto& job : all) labels.push_back(label(job));
    for (auto& name : names) {
        const auto job = std::ranges::find_if(
            all, [&](const auto& known) { return known.name == name || label(known) == name; });
        if (job == all.end())
            throw InputError({}, "--job: there is no job '" + name + "'", suggest(name, labels));
        name = job->name;
    }
    try {
        return plan::select(all, only, names, [&](const auto& job, const auto& output) {
            return spec ? spec::pythons_served(*spec, job, output) : Strings();
        });
    } catch (InputError& error) {
        if (spec) error.position = spec->position;
        throw;
    }
}

Project read_spec(const Options& options) {
    Project project{.folder = feedstock_folder(options)};
    if (!fs::exists(project.folder / spec::file_name)) throw no_spec(project.folder, "");
    add_spec(project, options, surroundings_of(project, options));
    report_unbuilt_platforms(project);
    return project;
}

Project read_project(const Options& options) {
    Project project{.folder = feedstock_folder(options)};
    if (fs::exists(project.folder / spec::file_name)) {
        project = read_spec(options);
        if (project.spec->on_pinning) read_pinning(project, options);
        return project;
    }
    if (!fs::exists(project.folder / "recipe") && !fs::exists(project.folder / "conda-forge.yml"))
        throw no_spec(project.folder, " and no recipe/");
    project.pinning = find_pinning(options);
    project.feedstock = plan::read_feedstock(project.folder, project.pinning.path);
    return project;
}

Project read_as_committed(const Options& options) {
    Project project{.folder = feedstock_folder(options)};
    if (!fs::exists(project.folder / spec::file_name)) return read_project(options);
    spec::Surroundings surroundings = surroundings_of(project, options);
    surroundings.pinning = [&](const std::string& platform) {
        return committed_pins(project.folder, platform);
    };
    add_spec(project, options, surroundings);
    return project;
}

std::optional<spec::Spec> spec_in(const Path& feedstock) {
    if (!fs::exists(feedstock / spec::file_name)) return std::nullopt;
    Project project{.folder = feedstock};
    const Options with_cached_pinning{.no_check_uptodate = true};
    return spec::read(feedstock, surroundings_of(project, with_cached_pinning));
}

void use_mingw(Project& project) {
    log::note("Building win-64 with MinGW: these packages have its C++ ABI, not MSVC's, and "
              "'mingw' in their build strings");
    project.spec->use_mingw();
}

plan::Job read_job_file(Project& project, const Path& file) {
    plan::Job job = ci::parse_job_file(read_text(file), file.string());
    job.name = job.short_name = file.stem().string();
    job.target.build_platform = os::native_platform();
    job.target.platform = job.variants.contains("target_platform")
                              ? job.variants.at("target_platform").front()
                              : os::native_platform();
    if (project.spec && !os::is_windows && job.target.platform == "win-64" &&
        spec::can_cross_build(job.target.build_platform, job.target.platform))
        put_mingw_into(job, project);

    const variant::File variants{file.string(), ci::job_file_text(job)};
    for (const auto& planned : project.spec ? spec_jobs_with_only(project, variants, job.target)
                                            : recipe_jobs_with_only(project, variants, job.target))
        job.outputs.insert(job.outputs.end(), planned.outputs.begin(), planned.outputs.end());
    if (job.outputs.empty())
        throw InputError({file.string()}, "the recipe builds nothing for this job",
                         "run 'megabuild rerender'");
    return job;
}

} // namespace megabuild::project
