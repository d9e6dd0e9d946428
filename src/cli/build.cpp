#include "base/log.hpp"
#include "cli/commands.hpp"
#include "cli/cross.hpp"
#include "cli/job_summary.hpp"
#include "cli/placing.hpp"
#include "cli/progress.hpp"
#include "cli/relay.hpp"
#include "cli/summary.hpp"
#include "lint/before_build.hpp"
#include "os/machine.hpp"
#include "project/conda_client.hpp"
#include "project/project.hpp"
#include "run/rattler.hpp"
#include "run/report.hpp"
#include "run/report_page.hpp"
#include "run/split_job.hpp"
#include "run/stage_choice.hpp"
#include "run/supervisor.hpp"
#include "run/whole_job.hpp"
#include "spec/local_files.hpp"
#include "spec/update.hpp"

#include <iostream>
#include <utility>

namespace megabuild::cli {
namespace {

namespace fs = std::filesystem;

std::string project_name(const project::Project& project, const plan::Job& job) {
    return project.spec ? project.spec->name : job.outputs.front().name;
}

/// Local ones get absolute paths, since the engines run in another folder.
Strings channels_of(const BuildOptions& options) {
    Strings channels = options.channels;
    for (auto& channel : channels)
        if (fs::exists(Path(channel) / "noarch")) channel = fs::canonical(channel).string();
    return channels;
}

run::Settings settings_of(const BuildOptions& options, const Placing& placing) {
    run::Settings settings{.channels = channels_of(options),
                           .refresh = !options.no_refresh,
                           .rebuild = options.rebuild};
    placing.apply_to(settings);
    return settings;
}

bool needs_conda_build(const project::Project& project) {
    return !project.spec && project.feedstock->settings.format() == recipe::Format::meta_yaml;
}

void check_tools(const project::Project& project) {
    for (const auto& warning :
         {run::check_version("sccache", "0.11"),
          needs_conda_build(project)
              ? ""
              : run::check_version("rattler-build", run::rattler::tested_version)})
        if (!warning.empty()) log::warn(warning);
}

run::Stages plan_stages(const project::Project& project, const std::vector<plan::Job>& all,
                        const std::vector<plan::Job>& selected, run::Context& context,
                        const BuildOptions& options) {
    run::Stages stages;
    const Path engine = needs_conda_build(project) ? project::conda_build_program(options.dry_run)
                                                   : run::required_program("rattler-build");
    for (const auto& job : selected) {
        if (project.spec)
            run::plan_split_job(stages, *project.spec,
                                *std::ranges::find(all, job.name, &plan::Job::name), job.outputs,
                                context, engine);
        else
            run::plan_whole_job(stages, project.feedstock->settings, job, context, engine,
                                options.no_test || !options.stage.empty());
    }
    return run::choose_stages(std::move(stages), options.stage, !options.no_test);
}

} // namespace

int build(const BuildOptions& given) {
    const auto start = run::Clock::now();
    BuildOptions options = given;
    const bool has_job_file = !options.job_file.empty();
    if (has_job_file) options.pinning = options.job_file;
    if (options.pinning.empty() && !options.take_over.empty())
        options.pinning = run::handed_pinning(options.take_over).string();
    project::Project project = project::read_project(options);
    project.channels = channels_of(options);
    auto all = has_job_file ? std::vector{project::read_job_file(project, options.job_file)}
                            : project.jobs();
    auto selected = project.select(all, options.only, options.job_names);
    // A job's file names its own platform, and lint needs the whole pinning.
    if (!has_job_file) {
        keep_buildable(project, all, selected, options);
        megabuild::lint::refuse_certain_failure(project, selected);
    }
    if (options.no_suite && project.spec)
        for (auto& job : selected)
            std::erase_if(job.outputs, [&](const auto& output) {
                return project.spec->package_named(output.name).role == spec::Role::suite;
            });
    Relay relay(options, project, start);
    FileSet recipe_files(project.folder);
    if (project.spec) {
        spec::check_files_exist(*project.spec, project.folder);
        spec::update_recipe(recipe_files, project.folder, *project.generated, false);
    }
    check_tools(project);
    const Path sccache = run::required_program("sccache");
    const auto emulators = options.dry_run || options.no_test || !project.spec
                               ? std::vector<run::Emulator>()
                               : emulators_for(selected);
    Placing placing(options, project.folder, project.spec);
    run::Workspace workspace = placing.workspace(project_name(project, all.front()));
    run::refuse_newer_report(workspace);

    // Planning finds the same faults, but only once the folders are made.
    if (project.spec && !options.dry_run && !fs::exists(workspace.journal())) {
        run::Context trial(workspace, settings_of(options, placing), sccache);
        for (const auto& job : selected)
            run::check_with_engine(*project.spec,
                                   *std::ranges::find(all, job.name, &plan::Job::name), trial,
                                   run::required_program("rattler-build"));
    }
    if (!options.dry_run) placing.move_into(workspace);
    run::Context context(workspace, settings_of(options, placing), sccache);
    context.compiler_cache.use(relay.cache_store, relay.cache_size);
    context.emulators = emulators;
    if (context.journal.was_damaged)
        log::warn(workspace.journal().string() + " is damaged, so everything is built again");
    if (!options.dry_run) {
        // If this run fails before its stages, the last one's report must not pass for its own.
        fs::remove(workspace.report());
        fs::remove(workspace.report_page());
        context.channel.index_all();
    }
    relay.take_over(all, selected, context);
    for (const auto& message : std::exchange(context.channel.notices, {})) log::warn(message);
    run::Stages stages;
    run::retry_on_network([&] { stages = plan_stages(project, all, selected, context, options); },
                          project.folder, relay.deadline, log::warn);
    if (!std::ranges::all_of(stages, &run::Stage::succeeded)) placing.require_room();
    if (options.dry_run) {
        std::cout << (options.json ? run::report_text(stages, workspace, 0) : plan_text(stages));
        return done;
    }
    for (const auto& change : recipe_files.commit())
        log::debug(std::string(change.verb()) + " " + change.path);

    Progress progress(stages);
    os::catch_interrupts();
    const bool time_ran_out = run::supervise(stages, context, progress, relay.deadline);
    const bool can_go_on =
        time_ran_out && std::ranges::count(stages, run::State::failed, &run::Stage::state) == 0;
    context.save_digests();
    placing.learn_from(stages, context);
    const double seconds = run::seconds_since(start);
    const std::string report = run::report_text(stages, workspace, seconds);
    // First, since the disk may be full.
    std::cout << (options.json ? report : summary_text(stages, workspace, seconds));
    write_atomically(workspace.report(), report);
    write_atomically(workspace.report_page(), run::report_page(stages, workspace.project));
    publish_job_summary(stages, can_go_on, workspace.logs(), options.json ? std::cerr : std::cout);
    if (os::interrupt()) return 128 + os::interrupt();
    relay.finish(stages, can_go_on, context);
    if (can_go_on) return out_of_time;
    return std::ranges::all_of(stages, &run::Stage::succeeded) ? done : failed;
}

} // namespace megabuild::cli
