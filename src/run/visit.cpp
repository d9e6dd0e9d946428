#include "run/visit.hpp"

#include "base/log.hpp"
#include "engine/tools.hpp"
#include "os/interactive.hpp"
#include "os/machine.hpp"
#include "run/edits.hpp"
#include "run/replay.hpp"
#include "spec/patch_listing.hpp"

namespace megabuild::run {

namespace fs = std::filesystem;

std::string obstacle_to_shell(const Task& task, const Job& job) {
    if (job.is_generated() && !task.is_test())
        return job.package_of(task.stage()).system ? "" : "it compiles nothing";
    return os::is_windows ? "on Windows, only the stages that compile a spec can be entered" : "";
}

Visit::Visit(const Task& task, const Tasks& tasks, Workshop workshop)
    : task_(task), tasks_(tasks), shop_(std::move(workshop)), scene_(shop_.lane.build_folder()) {
    if (const std::string obstacle = obstacle_to_shell(task, shop_.job); !obstacle.empty())
        throw InputError({}, "cannot enter " + task.title() + ": " + obstacle);
}

bool Visit::is_scene_there() const {
    // A test runs in the temp folder, which no run keeps.
    if (task_.is_test() || !scene_.is_recorded()) return false;
    state::Inputs inputs(shop_.job.facts, shop_.store.workspace, shop_.store.digests);
    return scene_.is_of(Scene::label_of(task_.stage(), *task_.graph, inputs));
}

void Visit::require_earlier_stages() const {
    for (const graph::Index index : task_.needs)
        if (const Task& earlier = tasks_[index]; !earlier.succeeded() && !earlier.is_test())
            throw InputError({},
                             task_.title() + " needs " + earlier.title() +
                                 " to be finished: " + earlier.verdict.reason,
                             "run 'megabuild build' first, or enter that stage");
}

int Visit::enter(const Strings& command, bool has_failed) {
    os::catch_interrupts();
    fs::create_directories(shop_.temp);
    shop_.machine.jobserver.try_take();
    if (!is_scene_there()) {
        require_earlier_stages();
        replay(task_, shop_, has_failed);
    }
    if (!os::interrupt()) make_scene_safe();
    if (os::interrupt()) return 128 + os::interrupt();
    const os::Command inside = command_in_scene(command);
    if (command.empty())
        log::note("This is " + task_.title() + ", in " + inside.folder.string() + ".\n" +
                  (inside.environment.contains("MEGABUILD_TREE")
                       ? "Its build tree is $MEGABUILD_TREE. "
                       : "") +
                  "Nothing that you do here reaches a package. 'exit' leaves.");
    const int status = os::run_interactive(inside);
    keep_edits();
    // The user may have run the stage's script, which writes the record anew.
    scene_.forget_our_variables();
    return status;
}

void Visit::make_scene_safe() {
    if (task_.is_test()) return unshare_files(shop_.temp);
    if (!fs::exists(scene_.originals())) {
        unshare_files(shop_.lane.build_folder());
        keep_originals(sources(), scene_.originals());
        if (has_edits()) restore_edits();
    }
    // sccache does not hash all of a compiler's files, and the user may change them.
    CompilerCache& cache = shop_.cache;
    cache.read_only();
    cache.ensure_running();
    if (!shop_.job.is_generated())
        engine::write_launcher({cache.launcher(), cache.client_environment()}, shop_.temp);
}

os::Command Visit::command_in_scene(const Strings& words) const {
    os::Command command = scene_.command();
    auto& variables = command.environment;
    // The record names the server, the temp folder and the job slots of the run that wrote it.
    if (shop_.job.is_generated() && !task_.is_test())
        for (const auto& [name, value] : shop_.machine.run_variables(shop_.cache, shop_.temp))
            variables[name] = value;
    for (const char* name : {"BASH_ENV", "MEGABUILD_STOP"}) variables.erase(name);
    auto ours = os::environment_variables();
    for (const char* name : {"TERM", "COLORTERM", "EDITOR", "VISUAL"})
        if (ours.contains(name)) variables[name] = ours[name];
    command.arguments = words;
    if (!words.empty()) return command;
    if (os::is_windows) {
        command.arguments = {engine::required_program("cmd").string(), "/d"};
        return command;
    }
    // A start-up file could activate another environment.
    command.arguments = {engine::required_program("bash").string(), "--norc"};
    variables["MEGABUILD_STAGE"] = task_.stage().id.name;
    variables["PS1"] = "(${MEGABUILD_STAGE}) \\W \\$ ";
    variables["HISTFILE"] = scene_.file("history").string();
    return command;
}

Path Visit::sources() const {
    const os::Command script = scene_.command();
    const auto named = script.environment.find("SRC_DIR");
    return named == script.environment.end() ? script.folder : Path(named->second.value_or(""));
}

void Visit::restore_edits() {
    if (apply_edits(edits_file(), sources()))
        return log::note("Your unsaved edits from " + edits_file().string() + " are applied.");
    log::note("Your unsaved edits no longer fit these sources, and are not applied.");
    shop_.store.files.move_aside(edits_name());
}

void Visit::keep_edits() {
    if (task_.is_test()) return;
    has_kept_edits_ = true;
    const Edits edits = edits_since(scene_.originals(), sources());
    if (edits.files.empty()) return shop_.store.files.clear(edits_name());
    log::note("Edited: " + join(edits.files, ", ") + "\nKept in " +
              shop_.store.files.write(edits_name(), edits.patch).string());
}

Path Visit::patch_file(const std::string& name) const {
    return shop_.job.facts.recipe_folder / "patches" /
           (name.ends_with(".patch") ? name : name + ".patch");
}

void Visit::check_patch_name(const std::string& name) const {
    const auto is_plain = [](char letter) {
        return is_word_letter(letter) || letter == '-' || letter == '.';
    };
    if (task_.is_test())
        throw InputError({}, "a test has no sources to patch", "enter the stage that it tests");
    if (!std::ranges::all_of(name, is_plain) || !is_word_letter(name.at(0)))
        throw InputError({}, "'" + name + "' cannot name a patch",
                         "use letters, digits, '-', '_' and '.', as in fix-includes");
    if (fs::exists(patch_file(name)))
        throw InputError({patch_file(name).string()}, "this patch exists", "choose another name");
}

void Visit::save_patch(const std::string& name) {
    // A visit may have been killed before it kept them.
    const bool was_there = is_scene_there();
    if (!has_kept_edits_ && was_there && fs::exists(scene_.originals())) keep_edits();
    if (!has_edits())
        throw InputError({}, "no source of " + task_.title() + " was edited",
                         "edit one under $SRC_DIR in 'megabuild shell'");
    const Path file = patch_file(name);
    write_atomically(file, read_bytes(edits_file()));
    shop_.store.files.clear(edits_name());
    if (was_there) scene_.close();

    const std::string from_recipe = "patches/" + file.filename().string();
    const project::Project& project = shop_.job.project;
    if (!project.spec)
        return log::note("Wrote " + file.string() + ". Add " + from_recipe +
                         " to the 'patches' of the recipe's source.");
    const Path spec_file = fs::canonical(project.folder / "megabuild.yaml");
    const auto listed =
        spec::with_patch_listed(read_bytes(spec_file), *project.spec,
                                shop_.job.package_of(task_.stage()), "recipe/" + from_recipe);
    if (!listed)
        throw Failure("wrote " + file.string() + ", but cannot list it in " + spec_file.string() +
                      "\n  hint: add recipe/" + from_recipe + " to the 'patches' of this stage");
    write_atomically(spec_file, *listed);
    log::note("Wrote " + file.string() + ", and listed it in " + spec_file.string() + ".");
}

} // namespace megabuild::run
