#include "run/replay.hpp"

#include "base/log.hpp"
#include "diagnose/presentation.hpp"
#include "os/machine.hpp"
#include "place/variables.hpp"
#include "run/scene.hpp"
#include "run/stage_log.hpp"

#include <thread>

namespace megabuild::run {
namespace {

/// Gives the engine's status, or nothing if it was stopped.
std::optional<int> run_to_scene(Task task, Workshop shop, const Path& log, bool stops_always) {
    state::Store& store = shop.store;
    for (const Path& folder : {shop.temp, shop.lane.build_folder()}) {
        store.trash.discard(folder);
        std::filesystem::create_directories(folder);
    }
    const Scene scene(shop.lane.build_folder());
    state::Inputs inputs(shop.job.facts, store.workspace, store.digests);
    scene.begin(Scene::label_of(task.stage(), *task.graph, inputs));
    // A spec's core is in its tree. That is compiled anew, and the recorded one stays as it is.
    task.verdict.compiles_tree |= task.stage().makes_tree && shop.job.is_generated();
    shop.stops_for_shell = true;
    const auto attempt = task.is_test() ? test_attempt(task, shop) : build_attempt(task, shop);
    os::Command command = attempt->prepare();
    for (const auto& [name, folder] : place::temp_variables(shop.temp))
        command.environment[name] = folder;
    if (task.is_test() || !shop.job.is_generated())
        engine::hold_scripts(command, shop.temp, scene.record(), stops_always);

    StageLog copy(log, redacted(command.text(), shop.secrets), shop.secrets, shop.temp);
    std::optional<int> status;
    for (os::ProcessTree engine(command, copy.destination());
         !scene.is_recorded() && !os::interrupt() && !(status = engine.exit_status());)
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
    copy.follow(true, [](const std::string&) {});
    store.trees.take_back();
    return status;
}

} // namespace

void replay(const Task& task, const Workshop& workshop, bool may_fail) {
    state::Store& store = workshop.store;
    const std::string log_name = "logs/" + task.file_name() + ".shell.log";
    const Path log = store.files.claim(log_name);
    log::note("Running " + task.title() + " until it fails or ends; see " + log.string());
    if (!task.is_test()) workshop.cache.ensure_running();
    std::optional<int> status = run_to_scene(task, workshop, log, !may_fail);
    if (status == 0 && may_fail) status = run_to_scene(task, workshop, log, true);
    workshop.cache.kill();
    store.files.seal(log_name);

    const Scene scene(workshop.lane.build_folder());
    if (scene.is_recorded()) return scene.forget_our_variables();
    if (status == 0) throw Failure(task.title() + " runs no script, so there is nothing to enter");
    if (status)
        throw Failure(task.title() + " failed outside its script, so there is nothing to enter\n" +
                      diagnose::findings_text(
                          diagnose::examine_failure(log, store.workspace.feedstock), log.string()));
}

} // namespace megabuild::run
