#include "run/session.hpp"

#include "engine/channels.hpp"
#include "engine/index_cache.hpp"
#include "engine/tools.hpp"
#include "graph/phases.hpp"
#include "lint/before_build.hpp"
#include "project/conda_client.hpp"
#include "project/placing.hpp"
#include "run/emulators.hpp"
#include "run/evidence.hpp"
#include "run/lessons.hpp"
#include "run/local_runner.hpp"
#include "run/recorder.hpp"
#include "run/scheduler.hpp"
#include "spec/bot_update.hpp"
#include "spec/local_files.hpp"
#include "spec/update.hpp"
#include "state/unclaimed.hpp"

#include <sstream>
#include <thread>
#include <utility>

namespace megabuild::run {
namespace {

Options with_pinning(Options options) {
    if (!options.job_file.empty()) options.pinning = options.job_file;
    if (options.pinning.empty() && !options.take_over.empty())
        options.pinning = state::handed_pinning(options.take_over).string();
    return options;
}

/// Local ones get absolute paths, since the engines run in another folder.
std::vector<Url> channels_given(const Strings& texts) {
    std::vector<Url> channels;
    for (const auto& text : texts) {
        std::error_code not_a_path;
        const bool is_local = std::filesystem::exists(Path(text) / "noarch", not_a_path);
        channels.emplace_back(is_local ? std::filesystem::canonical(text).string() : text);
    }
    return channels;
}

/// Calls `work` again while it throws a Failure that came from the network, a few times.
void retry_on_network(const std::function<void()>& work, const Path& feedstock, Time deadline) {
    for (std::size_t retry = 0;; ++retry) {
        try {
            return work();
        } catch (const Failure& failure) {
            std::istringstream message(failure.what());
            if (retry == network_pauses.size() || Clock::now() >= deadline ||
                !diagnose::failed_on_network(diagnose::examine(message, feedstock)))
                throw;
        }
        log::warn(network_notice("a solve", retry));
        std::this_thread::sleep_until(std::min(deadline, Clock::now() + network_pauses.at(retry)));
    }
}

} // namespace

Session::Session(Options options, const std::function<void(const Path&)>& check_output)
    : options_(with_pinning(std::move(options))),
      project_(options_.job_file.empty() ? project::read_project(options_)
                                         : project::read_as_committed(options_)) {
    const project::Selection selection =
        options_.job_file.empty()
            ? project::select_buildable(project_, options_.only, options_.job_names)
            : project::select_job_file(project_, options_.job_file, options_.only);
    for (const auto& job : selection.all) all_jobs_.push_back(project_.label(job));
    lint::refuse_certain_failure(project_, selection.chosen, options_.job_file.empty());
    relay_.emplace(options_, project_, start_);
    if (project_.spec) {
        spec::check_files_exist(*project_.spec, project_.folder);
        spec::update_recipe(recipe_files_, project_.folder, *project_.generated, false);
    }
    engine::checked_version("sccache", "0.11", "0.11");
    const auto program = engine::find_engine(project_.recipe_format(), project::installed_tool);
    const bool runs_tests = !options_.dry_run && !options_.no_test;
    const auto emulators = emulators_for(
        runs_tests && project_.spec ? selection.chosen : std::vector<plan::Job>(), program);

    placing_.emplace(options_, project::placing_subject(project_.folder, project_.spec));
    workspace_.emplace(project_.spec ? project_.spec->name
                                     : selection.all.front().outputs.front().name,
                       project_.folder, placing_->folders());
    // An earlier build may have left nothing to do, which takes no room.
    if (!std::filesystem::exists(workspace_->journal())) placing_->require_room();
    check_output(workspace_->output);
    state::refuse_to_displace(workspace_->output, {report_file, report_page_file});
    render_jobs(selection, program);

    open_folders();
    machine_->emulators = emulators;
    relay_->take_over(jobs_, *store_);
    judge_stages();
    if (!std::ranges::all_of(tasks_, &Task::succeeded)) placing_->require_room();
}

void Session::render_jobs(const project::Selection& selection, const engine::Program& program) {
    const engine::Setup setup{
        .program = program,
        .folder = workspace_->engine(),
        .temp = workspace_->temp(),
        .private_folder = private_folder_.path(),
        .package_cache = workspace_->package_cache,
        .index_cache = holds_indexes() ? workspace_->indexes() : Path(),
        .channels = channels_given(options_.channels),
        // Specs that share an output folder can build on one another's packages.
        .first_channel = project_.spec ? workspace_->output : Path(),
        .extra_meta = options_.extra_meta};
    std::vector<const plan::Job*> later;
    for (const auto& chosen : selection.chosen) {
        later.push_back(&*std::ranges::find(selection.all, chosen.name, &plan::Job::name));
        for (const auto& channel : engine::channels_for(setup.channels, chosen))
            for (const auto& secret : channel.secrets()) add_once(secrets_, secret);
    }
    log::hide(secrets_);
    for (const auto& chosen : selection.chosen) {
        const plan::Job& whole = *later.front();
        later.erase(later.begin());
        jobs_.emplace_back(project_, whole, chosen, setup, !options_.no_slow_tests, later);
    }
}

bool Session::holds_indexes() const {
    // That cache takes links, for which Windows wants a privilege.
    return !options_.dry_run && !os::is_windows &&
           project_.recipe_format() == recipe::Format::recipe_yaml;
}

void Session::open_folders() {
    if (!options_.dry_run) {
        workspace_->open([](const Path& folder) {
            log::note("Waiting for another megabuild, which is using " + folder.string());
        });
        placing_->move_in(workspace_->root, workspace_->temp_home);
    }
    store_.emplace(*workspace_);
    machine_.emplace(placing_->allowance(), *store_, private_folder_.path());
    machine_->compiler_cache.use(relay_->cache_store, relay_->cache_size);
    if (store_->journal.was_damaged)
        log::warn(workspace_->journal().string() + " is damaged, so everything is built again");
    if (options_.dry_run) return;
    store_->trash.empty();
    store_->trees.take_back();
    if (holds_indexes()) engine::open_index_cache(workspace_->indexes(), workspace_->package_cache);
    if (options_.keeps_report) return;
    for (const Path& folder : store_->kept_objects_except(all_jobs_)) store_->trash.discard(folder);
    for (const auto& job : jobs_)
        if (options_.rebuild) store_->trash.discard(workspace_->kept_objects(job.graph.job));
    log::keep_in(store_->files.claim("logs/megabuild.log"));
    // If this run fails before its stages, the last one's report must not pass for its own.
    for (const auto& file : {report_file, report_page_file, trace_file}) store_->files.clear(file);
    store_->channel.index_all();
}

void Session::judge_stages() {
    if (!options_.no_refresh && !options_.rebuild && machine_->allowance.jobs > 1)
        JobEvidence(jobs_.front(), *store_).expect_questions();
    std::vector<const plan::Job*> later;
    for (const Job& job : jobs_) later.push_back(&job.selected);
    for (const Job& job : jobs_) {
        later.erase(later.begin());
        retry_on_network([&] { add_tasks_of(job, later); }, project_.folder, relay_->deadline);
    }
}

void Session::add_tasks_of(const Job& job, const std::vector<const plan::Job*>& later) {
    JobEvidence evidence(job, *store_, later);
    const auto verdicts =
        state::judge(job.graph, workspace_->project, store_->journal, evidence,
                     {.refresh = !options_.no_refresh, .rebuild = options_.rebuild});
    if (jobs_.size() == 1) first_look_ = std::move(evidence).take_recent_inputs();
    add_tasks(tasks_, job.graph, verdicts, [&](graph::Index index) {
        const graph::Stage& stage = job.graph.stages[index];
        const state::Verdict& verdict = verdicts[index];
        log::debug(stage.id.title() + ": " +
                   (verdict.reason.empty() ? "up to date" : verdict.reason));
        if (options_.no_test && stage.kind == graph::StageKind::test) return false;
        const graph::Turn turn = graph::turn_of(stage, options_.stage);
        const bool is_missed = turn == graph::Turn::earlier && !verdict.reason.empty();
        if (is_missed && !verdict.is_of_older_format)
            throw InputError({},
                             "--stage " + options_.stage + " needs " + stage.id.title() +
                                 " to be finished: " + verdict.reason,
                             "run the earlier stages first, or name what they handed over with "
                             "--take-over");
        return turn == graph::Turn::now || is_missed;
    });
}

Outcome Session::run(const Listeners& listeners) {
    for (const auto& change : recipe_files_.commit()) {
        log::debug(std::string(change.verb()) + " " + change.path);
        first_look_.reset();
    }
    if (project_.generated)
        if (const std::string taken = spec::bot_update_text(*project_.generated); !taken.empty())
            log::note(taken);
    Recorder recorder(*store_);
    Listeners all{&recorder};
    std::ranges::copy(listeners, std::back_inserter(all));
    const state::Notify quiet = std::exchange(store_->notify, [&all](const std::string& message) {
        for (Listener* listener : all) listener->notice(message);
    });
    for (const auto& job : jobs_) recorder.retire_lost_stages(job.graph);
    recorder.hold_untested(tasks_);
    // A run may have been killed between a test and what follows it.
    store_->channel.publish_tested();

    os::catch_interrupts();
    // Two engines of a cross build would swap the same entries of their package cache.
    const bool is_cross = std::ranges::any_of(jobs_, [](const Job& job) {
        return job.selected.target.platform != os::native_platform();
    });
    const auto runner = local_runner({jobs_, tasks_, *store_, *machine_, secrets_,
                                      !options_.no_test, options_.lanes, first_look_});
    const bool ran_out = schedule(tasks_, *runner, all, {relay_->deadline, is_cross});
    store_->notify = quiet;

    const bool passed = std::ranges::all_of(tasks_, &Task::succeeded);
    if (passed && graph::reaches_tests(options_.stage)) {
        // This takes in the untested ones, and any whose sibling another job has replaced.
        for (const auto& job : jobs_) recorder.publish_all(job.graph);
        for (const auto& job : jobs_)
            if (options_.job_file.empty())
                recorder.retire_lost_jobs(job.graph, job.selected.target.platform, all_jobs_);
    }
    store_->save_digests();
    placing_->learn(lessons_from(tasks_, *store_, *machine_));
    if (os::interrupt()) return Outcome::interrupted;
    if (ran_out && std::ranges::count(tasks_, State::failed, &Task::state) == 0)
        return Outcome::out_of_time;
    return passed ? Outcome::passed : Outcome::failed;
}

void Session::hand_over(Outcome outcome) {
    if (outcome == Outcome::out_of_time)
        log::note("The time budget ran out. Finished objects, trees and packages are kept.");
    if (outcome == Outcome::passed || outcome == Outcome::out_of_time)
        relay_->hand_over(jobs_, tasks_, *store_);
}

const Job& Session::job_of(const Task& task) const {
    return *std::ranges::find(jobs_, task.graph, [](const Job& job) { return &job.graph; });
}

Workshop Session::workshop_for_visit(const Task& task) {
    // An emulator would take the place of the bash that holds a test.
    machine_->emulators.clear();
    // A test gets the compiles' temp folder too: conda-build reads the hook's path from the
    // package.
    const Lane lane(*workspace_);
    return {.job = job_of(task),
            .store = *store_,
            .machine = *machine_,
            .lane = lane,
            .cache = machine_->compiler_cache,
            .temp = lane.temp(),
            .secrets = secrets_,
            .runs_tests = false};
}

std::map<std::string, Strings> Session::unclaimed_files() const {
    std::map<std::string, Strings> by_job;
    for (const auto& job : jobs_)
        if (Strings files = state::unclaimed_files(job.graph, *store_); !files.empty())
            by_job[job.graph.job] = std::move(files);
    return by_job;
}

} // namespace megabuild::run
