#include "rerender/rerender.hpp"

#include "base/log.hpp"
#include "rerender/ci_files.hpp"
#include "rerender/ci_inputs.hpp"
#include "rerender/job_files.hpp"
#include "rerender/migrations.hpp"
#include "rerender/summary.hpp"
#include "spec/bot_update.hpp"
#include "spec/update.hpp"

namespace megabuild::rerender {
namespace {

Options without_conflict(Options options) {
    if (options.check && options.commit != Commit::none)
        throw InputError({}, "--check writes nothing, so it cannot --commit");
    if (options.no_ci && (options.adopt || !options.tool_source.empty()))
        throw InputError(
            {}, "--no-ci writes no CI files, so it cannot go with --adopt or --tool-source");
    return options;
}

std::optional<Committer> committer_for(const project::Options& feedstock, const Options& options) {
    if (options.commit == Commit::none) return std::nullopt;
    return Committer(project::feedstock_folder(feedstock));
}

/// A rerender may run on a stranger's pull request, so unlike other commands it follows no link
/// out of the feedstock.
project::Project read_confined(const project::Options& feedstock) {
    const Path folder = project::feedstock_folder(feedstock);
    for (const auto& name : Strings{spec::file_name, "conda-forge.yml"})
        require_inside(folder, folder / name);
    return project::read_project(feedstock);
}

Draft draft_for(const project::Project& project, const std::vector<plan::Job>& jobs,
                const Options& options) {
    const plan::ForgeSettings forge = forge_settings(project);
    Draft draft(project.folder, forge.skip_render);
    // A check replaces nothing, so it shows the difference where a rerender would refuse.
    const bool force = options.force || options.check;
    if (project.spec)
        spec::update_recipe(draft.files, project.folder, *project.generated, options.force,
                            options.check);
    add_job_files(draft, project, jobs, force);
    retire_migrations(draft, project);
    add_ci_files(draft, project, forge, jobs, options);
    if (jobs.empty())
        draft.warnings.emplace_back("the recipe is skipped on every platform, so there is no job");
    return draft;
}

} // namespace

Rerender::Rerender(const project::Options& feedstock, const Options& options)
    : options_(without_conflict(options)), committer_(committer_for(feedstock, options)),
      project_(read_confined(feedstock)), jobs_(project_.jobs(false)),
      draft_(draft_for(project_, jobs_, options)) {}

std::vector<FileSet::Change> Rerender::write() const {
    if (options_.check) return draft_.files.changes();
    auto changes = draft_.files.commit();
    make_script_executable(draft_, project_.folder);
    return changes;
}

void Rerender::commit(const std::string& tool) const {
    if (!committer_) return;
    const auto wording = [&](const std::vector<FileSet::Change>& changes) {
        const std::string& version = project_.pinning.version;
        Strings lines{"MNT: Re-rendered with " + tool +
                          (version.empty() ? "" : " and conda-forge-pinning " + version),
                      ""};
        if (project_.generated) lines.push_back(spec::bot_update_text(*project_.generated));
        std::ranges::move(summarise(project_, jobs_, changes), back_inserter(lines));
        return join(lines, "\n") + "\n";
    };
    if (!committer_->commit(draft_, wording, options_.commit == Commit::edited))
        log::note("Nothing to commit");
    if (const Strings inputs = committer_->uncommitted_inputs(); !inputs.empty())
        log::note("Left for you to commit: " + join(inputs, ", "));
}

std::vector<FileSet::Change> pending_changes(const project::Project& project,
                                             const std::vector<plan::Job>& jobs) {
    auto changes = draft_for(project, jobs, {.check = true}).files.changes();
    std::erase_if(changes, [](const auto& change) { return change.path == spec::file_name; });
    return changes;
}

} // namespace megabuild::rerender
