#include "run/emulators.hpp"

#include "engine/tools.hpp"
#include "os/folders.hpp"
#include "os/machine.hpp"
#include "project/conda_client.hpp"

namespace megabuild::run {
namespace {

engine::Emulator emulator_for(const std::string& platform, const engine::Program& usual) {
    if (platform.starts_with("win-")) {
        const auto wine = os::find_program("wine");
        if (!wine)
            throw InputError(
                {}, "Wine is needed to test " + platform + " packages here, and is not on PATH",
                "install it, as with: apt install wine wine64; or pass --no-test");
        const Path prefix = os::user_cache_folder() / "tools" / "wine";
        std::filesystem::create_directories(prefix);
        return {platform, *wine, prefix, engine::engine_for_wine(usual, project::installed_tool)};
    }
    const std::string processor = platform == "linux-64" ? "x86_64" : split(platform, '-')[1];
    const std::string qemu = "qemu-execve-" + processor;
    const Path prefix = project::installed_tool(qemu, qemu);
    const std::string triplet =
        (processor == "ppc64le" ? "powerpc64le" : processor) + "-conda-linux-gnu";
    return {platform, prefix / "bin" / qemu, prefix / triplet / "sysroot"};
}

} // namespace

std::vector<engine::Emulator> emulators_for(const std::vector<plan::Job>& jobs,
                                            const engine::Program& usual) {
    std::set<std::string> platforms;
    for (const auto& job : jobs) platforms.insert(job.target.platform);
    platforms.erase(os::native_platform());
    std::vector<engine::Emulator> emulators;
    for (const auto& platform : platforms) emulators.push_back(emulator_for(platform, usual));
    return emulators;
}

} // namespace megabuild::run
