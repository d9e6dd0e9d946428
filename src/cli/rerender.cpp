#include "rerender/rerender.hpp"

#include "base/input_warning.hpp"
#include "base/log.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "lint/before_build.hpp"

#include <nlohmann/json.hpp>

namespace megabuild::cli {
namespace {

rerender::Commit commit_mode(const std::string& flag) {
    if (flag.empty()) return rerender::Commit::none;
    return flag == "edit" ? rerender::Commit::edited : rerender::Commit::automatic;
}

void print_rerender_json(const rerender::Rerender& work, const Changes& changes, bool check) {
    Strings warnings = input_warnings();
    std::ranges::copy(work.draft().warnings, std::back_inserter(warnings));
    Json report{
        {"pinning", {{"file", work.pinning().path.string()}, {"version", work.pinning().version}}},
        {"written", !check},
        {"jobs", Json::array()},
        {"changes", changes_json(changes, check)},
        {"notes", work.draft().notes},
        {"warnings", warnings}};
    for (const auto& job : work.jobs())
        report["jobs"].push_back({{"name", job.name},
                                  {"platform", job.target.platform},
                                  {"build_platform", job.target.build_platform},
                                  {"provider", job.target.provider}});
    print_json(report);
}

} // namespace

int rerender(const RerenderOptions& options) {
    const rerender::Rerender work(options, {.check = options.check,
                                            .force = options.force,
                                            .adopt = options.adopt,
                                            .no_ci = options.no_ci,
                                            .tool_source = options.tool_source,
                                            .commit = commit_mode(options.commit)});
    const Changes changes = work.write();
    if (options.json)
        print_rerender_json(work, changes, options.check);
    else
        print_changes(changes, counted(work.jobs().size(), "job"), options.check);
    for (const auto& note : work.draft().notes) log::note(note);
    for (const auto& warning : work.draft().warnings) log::warn(warning);
    megabuild::lint::warn_of_clashing_jobs(work.project(), work.jobs());
    work.commit();
    return options.check && !changes.empty() ? failed : done;
}

} // namespace megabuild::cli
