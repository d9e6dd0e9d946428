#include "project/conda_client.hpp"

#include "base/error.hpp"
#include "base/log.hpp"
#include "os/folders.hpp"
#include "os/machine.hpp"
#include "os/process.hpp"

namespace megabuild::project {
namespace {

namespace fs = std::filesystem;

Path conda_client() {
    for (const char* name : {"micromamba", "mamba", "conda"})
        if (const auto path = os::find_program(name)) return *path;
    auto variables = os::environment_variables();
    for (const char* name : {"MAMBA_EXE", "CONDA_EXE"})
        if (fs::is_regular_file(variables[name])) return variables[name];
    throw Failure("micromamba, mamba or conda is needed, and none is on PATH");
}

} // namespace

void create_environment(const Path& prefix, const Strings& options_and_packages) {
    os::Command command{{conda_client().string(), "create", "--yes", "--quiet", "--prefix",
                         prefix.string(), "--override-channels", "--channel", "conda-forge"}};
    std::ranges::copy(options_and_packages, std::back_inserter(command.arguments));
    log::debug(command.text());
    const auto result = os::run_captured(command);
    if (result.status == 0) return;
    const Strings lines = split_lines(trim(result.errors));
    throw Failure(Path(command.arguments.front()).filename().string() + " ended with status " +
                  std::to_string(result.status) +
                  (lines.empty() ? "" : ": " + std::string(trim(lines.back()))));
}

Path installed_tool(const std::string& name, const std::string& package) {
    const Path home = os::user_cache_folder() / "tools", prefix = home / name;
    fs::create_directories(home);
    const os::FileLock lock(home / (name + ".lock"));
    lock.wait([&] { log::note("Waiting for another megabuild, which installs " + package); });
    if (fs::exists(prefix / ".complete")) return prefix;
    log::note("Installing " + package + " from conda-forge into " + prefix.string());
    os::remove_folder(prefix);
    create_environment(prefix, {package});
    write_atomically(prefix / ".complete", "");
    return prefix;
}

} // namespace megabuild::project
