#include "engine/shell_hooks.hpp"

#include "base/embedded.hpp"
#include "engine/tools.hpp"

namespace megabuild::engine {
namespace {

std::string exported(const std::string& name, const std::string& value) {
    return "export " + name + "=" + quoted_for_sh(value) + "\n";
}

/// Writes a script, which the command then finds before any other bash.
void replace_bash(os::Command& command, const Path& folder, const std::string& text) {
    namespace fs = std::filesystem;
    write_atomically(folder / "bash", text);
    fs::permissions(folder / "bash", fs::perms::owner_exec, fs::perm_options::add);
    command.environment["PATH"] = folder.string() + ":" + os::environment_variables()["PATH"];
}

} // namespace

Path write_compiler_hook(const Launcher& launcher, const Path& temp) {
    os::Command with_settings{{"env"}};
    for (const auto& [name, value] : launcher.environment)
        with_settings.arguments.push_back(name + "=" + value);
    with_settings.arguments.push_back(launcher.program.string());
    std::string text;
    for (const char* name : {"TMP", "TEMP", "TMPDIR"}) text += exported(name, temp.string());
    const Path hook = temp / "wrap_compilers.sh";
    write_atomically(hook, text + "megabuild_launcher=" + quoted_for_sh(with_settings.text()) +
                               "\n" +
                               std::string(embedded_files().at("templates/wrap_compilers.sh")));
    return hook;
}

void run_bash_with_hook(os::Command& command, const Path& hook) {
    const Path folder = hook.parent_path() / "bin";
    const os::Command bash{{"env", "BASH_ENV=" + hook.string(), required_program("bash").string()}};
    replace_bash(command, folder,
                 "#!/bin/sh\nPATH=${PATH#" + folder.string() + ":} exec " + bash.text() +
                     " \"$@\"\n");
}

void run_tests_through(const Emulator& emulator, os::Command& test) {
    if (!emulator.engine.empty()) test.arguments.front() = emulator.engine.string();
    replace_bash(test, test.folder / "emulation",
                 "#!" + required_program("bash").string() + "\n" +
                     exported("megabuild_platform", emulator.platform) +
                     exported("megabuild_emulator", emulator.program.string()) +
                     exported("megabuild_home", emulator.home.string()) +
                     std::string(embedded_files().at("templates/emulate_tests.sh")));
}

} // namespace megabuild::engine
