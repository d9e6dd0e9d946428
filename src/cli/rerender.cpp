#include "rerender/rerender.hpp"

#include "base/input_warning.hpp"
#include "base/log.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/version.hpp"
#include "lint/before_build.hpp"
#include "rerender/summary.hpp"

#include <nlohmann/json.hpp>

#include <iostream>

namespace megabuild::cli {
namespace {

rerender::Commit commit_mode(const std::string& flag) {
    if (flag.empty()) return rerender::Commit::none;
    return flag == "edit" ? rerender::Commit::edited : rerender::Commit::automatic;
}

void print_rerender_json(const rerender::Rerender& work, const Changes& changes,
                         const RerenderOptions& options) {
    Strings warnings = input_warnings();
    std::ranges::copy(work.draft().warnings, std::back_inserter(warnings));
    Json report{
        {"pinning", {{"file", work.pinning().path.string()}, {"version", work.pinning().version}}},
        {"written", !options.check},
        {"jobs", Json::array()},
        {"summary", rerender::summarise(work.project(), work.jobs(), changes)},
        {"changes", changes_json(changes, options.check || options.diff)},
        {"notes", work.draft().notes},
        {"warnings", warnings}};
    for (const auto& job : work.jobs())
        report["jobs"].push_back({{"name", job.name},
                                  {"platform", job.target.platform},
                                  {"build_platform", job.target.build_platform},
                                  {"provider", job.target.provider}});
    print_json(report);
}

/// The summary stands for the jobs' files, which are many and change alike.
void print_rerender(const rerender::Rerender& work, const Changes& changes,
                    const RerenderOptions& options) {
    if (options.diff) print_changes(changes, options.check, true);
    for (const auto& line : rerender::summarise(work.project(), work.jobs(), changes))
        std::cout << line << '\n';
    Changes others;
    for (const auto& change : changes)
        if (rerender::is_of_job(change))
            log::debug(std::string(change.verb()) + " " + change.path);
        else
            others.push_back(change);
    print_changes(others, options.check, false);
    print_total(changes, counted(work.jobs().size(), "job"), options.check);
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
    tell_of_edits(work.project(), options.check, options.force);
    (options.json ? print_rerender_json : print_rerender)(work, changes, options);
    for (const auto& note : work.draft().notes) log::note(note);
    for (const auto& warning : work.draft().warnings) log::warn(warning);
    megabuild::lint::warn_of_clashing_jobs(work.project(), work.jobs());
    const std::string version = version_text;
    work.commit(version.substr(0, version.find(" (")));
    return options.check && !changes.empty() ? failed : done;
}

} // namespace megabuild::cli
