#include "engine/tools.hpp"

#include "base/log.hpp"
#include "os/machine.hpp"
#include "variant/version.hpp"

namespace megabuild::engine {

Path required_program(const std::string& name) {
    if (const auto program = os::find_program(name)) return *program;
    throw InputError({}, name + " is needed to build, and is not on PATH",
                     "install it, as with: conda install -c conda-forge " + name);
}

std::string checked_version(const std::string& name, const std::string& oldest,
                            const std::string& newest) {
    const std::string program = required_program(name).string();
    const std::string advice =
        "install it, as with: conda install -c conda-forge \"" + name + ">=" + oldest + "\"";
    const Strings words = split_words(os::run_captured({{program, "--version"}}).output);
    if (words.size() < 2 || !variant::is_version(words[1]))
        throw InputError({}, program + " does not tell its version, and " + oldest + " is needed",
                         advice);
    const std::string& version = words[1];
    const std::string found = program + " is version " + version;
    log::debug(found);
    if (variant::compare_versions(version, oldest) < 0)
        throw InputError({}, found + ", and " + oldest + " is needed", advice);
    if (variant::compare_versions(version, newest) > 0 &&
        !variant::version_matches(version, newest + ".*"))
        log::warn(found + ", and megabuild is tested with " + newest);
    return version;
}

Path engine_for_wine(const Program& usual, const Install& install) {
    // From 0.66 its Python tests want a Linux Python, and from 0.71 its scripts for Windows get no
    // PATH, and so would run without Wine.
    if (variant::compare_versions(usual.version, "0.66") < 0) return {};
    return install("rattler-build-0.63", "rattler-build=0.63") / "bin" / "rattler-build";
}

Program find_engine(recipe::Format format, const Install& install) {
    if (format == recipe::Format::recipe_yaml)
        return {format, required_program("rattler-build"),
                checked_version("rattler-build", "0.63", "0.74")};
    if (const auto own = os::find_program("conda-build")) return {format, *own};
    try {
        return {format, install("conda-build-26", "conda-build=26") /
                            (os::is_windows ? "Scripts/conda-build.exe" : "bin/conda-build")};
    } catch (const Failure& failure) {
        throw InputError({},
                         std::string("conda-build is needed for a meta.yaml, and cannot be "
                                     "installed: ") +
                             failure.what(),
                         "put it on PATH, as with: conda install -c conda-forge conda-build");
    }
}

} // namespace megabuild::engine
