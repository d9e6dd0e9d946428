#include "cli/cross.hpp"

#include "base/log.hpp"
#include "os/folders.hpp"
#include "os/machine.hpp"
#include "project/conda_client.hpp"

#include <utility>

namespace megabuild::cli {
namespace {

const std::string mingw_platform = "win-64";

bool names_platforms(const BuildOptions& options) {
    return !options.job_names.empty() ||
           std::ranges::any_of(options.only, [](const std::string& filter) {
               return filter.starts_with("platform=") || filter.starts_with("target_platform=");
           });
}

/// Why a job is not built here, or nothing.
std::string hindrance(const project::Project& project, const plan::Job& job, bool is_asked_for) {
    const std::string native = os::native_platform(), &platform = job.target.platform;
    if (platform == native) return "";
    if (!project.spec || !spec::can_cross_build(native, platform))
        return "this machine is " + native;
    if (!is_asked_for)
        return "this machine is " + native +
               ", and cross-builds only what '--only platform=' names";
    return platform == mingw_platform && !job.cuda_version().empty()
               ? "CUDA does not work with MinGW"
               : "";
}

void switch_to_mingw(project::Project& project, std::vector<plan::Job>& all,
                     std::vector<plan::Job>& selected) {
    log::note("Building " + mingw_platform +
              " with MinGW: these packages have its C++ ABI, not MSVC's, and 'mingw' in their "
              "build strings");
    project.spec->use_mingw();
    // The feedstock's own recipe stays as it is.
    project::Project switched = project;
    switched.generated = spec::generate(*project.spec, project.folder / "recipe");
    const std::vector<plan::Job> before = std::exchange(all, switched.jobs());

    // Both plans are in the matrix's order.
    for (auto& job : selected) {
        const auto whole = std::ranges::find(before, job.name, &plan::Job::name);
        plan::Job same = all.at(static_cast<std::size_t>(whole - before.begin()));
        std::vector<recipe::Output> outputs;
        for (std::size_t index = 0; index < whole->outputs.size(); ++index) {
            const auto is_it = [&](const recipe::Output& output) {
                return output.name == whole->outputs[index].name &&
                       output.variant == whole->outputs[index].variant;
            };
            if (std::ranges::any_of(job.outputs, is_it)) outputs.push_back(same.outputs.at(index));
        }
        job = std::move(same);
        job.outputs = std::move(outputs);
    }
}

run::Emulator emulator_for(const std::string& platform) {
    if (platform == mingw_platform) {
        const auto wine = os::find_program("wine");
        if (!wine)
            throw InputError(
                {}, "Wine is needed to test " + platform + " packages here, and is not on PATH",
                "install it, as with: apt install wine wine64; or pass --no-test");
        const Path prefix = os::user_cache_folder() / "tools" / "wine";
        std::filesystem::create_directories(prefix);
        return {platform, *wine, prefix};
    }
    const std::string processor = platform == "linux-64" ? "x86_64" : split(platform, '-')[1];
    const std::string qemu = "qemu-execve-" + processor;
    const Path prefix = project::installed_tool(qemu, qemu);
    const std::string triplet =
        (processor == "ppc64le" ? "powerpc64le" : processor) + "-conda-linux-gnu";
    return {platform, prefix / "bin" / qemu, prefix / triplet / "sysroot"};
}

} // namespace

void keep_buildable(project::Project& project, std::vector<plan::Job>& all,
                    std::vector<plan::Job>& selected, const BuildOptions& options) {
    std::map<std::string, Strings> left_out;
    std::erase_if(selected, [&](const plan::Job& job) {
        const std::string why = hindrance(project, job, names_platforms(options));
        if (!why.empty()) left_out[why].push_back(job.target.platform);
        return !why.empty();
    });
    for (const auto& [why, platforms] : left_out) {
        const std::set<std::string> unique(platforms.begin(), platforms.end());
        const std::string names = join({unique.begin(), unique.end()}, ", ");
        if (selected.empty() && why == left_out.rbegin()->first)
            throw InputError({}, "cannot build for " + names + ": " + why,
                             "'megabuild matrix' lists the jobs");
        log::note("Leaving out " + counted(platforms.size(), "job") + " for " + names + ": " + why);
    }
    if (selected.empty())
        throw InputError({}, "the recipe is skipped on every platform",
                         "'megabuild matrix' lists the jobs");

    const auto is_for_windows = [](const plan::Job& job) {
        return job.target.platform == mingw_platform;
    };
    if (!os::is_windows && std::ranges::any_of(selected, is_for_windows))
        switch_to_mingw(project, all, selected);
}

std::vector<run::Emulator> emulators_for(const std::vector<plan::Job>& jobs) {
    std::set<std::string> platforms;
    for (const auto& job : jobs) platforms.insert(job.target.platform);
    platforms.erase(os::native_platform());
    std::vector<run::Emulator> emulators;
    for (const auto& platform : platforms) emulators.push_back(emulator_for(platform));
    return emulators;
}

} // namespace megabuild::cli
