#include "run/tools.hpp"

#include "base/error.hpp"
#include "variant/version.hpp"

namespace megabuild::run {

Path required_program(const std::string& name) {
    if (const auto program = os::find_program(name)) return *program;
    throw InputError({}, name + " is needed to build, and is not on PATH",
                     "install it, as with: conda install -c conda-forge " + name);
}

std::string check_version(const std::string& name, const std::string& tested) {
    const std::string program = required_program(name).string();
    const std::string advice =
        "install that, as with: conda install -c conda-forge " + name + "=" + tested;
    const Strings words =
        split_words(os::run_captured({.arguments = {program, "--version"}}).output);
    if (words.size() < 2 || !variant::is_version(words[1]))
        throw InputError({}, program + " does not tell its version, and " + tested + " is needed",
                         advice);
    const std::string& version = words[1];
    if (variant::compare_versions(version, tested) < 0)
        throw InputError({}, program + " is version " + version + ", and " + tested + " is needed",
                         advice);
    if (variant::version_matches(version, tested + ".*")) return "";
    return program + " is version " + version + ", and megabuild is tested with " + tested;
}

void put_first_on_path(os::Command& command, const Path& script, const std::string& text) {
    write_atomically(script, text);
    std::filesystem::permissions(script, std::filesystem::perms::owner_exec,
                                 std::filesystem::perm_options::add);
    command.environment["PATH"] =
        script.parent_path().string() + ":" + os::environment_variables()["PATH"];
}

} // namespace megabuild::run
