#include "lint/checks.hpp"

#include "rerender/rerender.hpp"
#include "spec/update.hpp"

namespace megabuild::lint {
namespace {

using Changes = std::vector<FileSet::Change>;

/// What a rerender would change. What was never generated is not out of date.
Changes stale_files(const project::Project& project, const std::vector<plan::Job>& jobs) {
    std::error_code no_such_folder;
    const bool has_recipe = std::filesystem::exists(project.folder / "recipe" / "recipe.yaml");
    const bool has_job_files = std::ranges::any_of(
        std::filesystem::directory_iterator(project.folder / ".ci_support", no_such_folder),
        [](const auto& entry) { return entry.path().extension() == ".yaml"; });
    Changes changes = rerender::pending_changes(project, jobs);
    std::erase_if(changes, [&](const auto& change) {
        if (change.path.starts_with("recipe/")) return !has_recipe;
        // `rerender --no-ci` leaves out the providers' files.
        return !has_job_files || (!change.before && !change.path.starts_with(".ci_support/"));
    });
    return changes;
}

std::size_t first_differing_line(const FileSet::Change& change) {
    const Strings before = split_lines(replace_all(change.before.value_or(""), "\r", ""));
    const Strings after = split_lines(change.after.value_or(""));
    // The checksum line differs after any change, so it does not show where the change is.
    const auto same = [](const auto& left, const auto& right) {
        return left == right || left.starts_with("# Checksum");
    };
    const auto index = std::ranges::mismatch(before, after, same).in1 - before.begin();
    return std::min(static_cast<std::size_t>(index), std::max<std::size_t>(before.size(), 1) - 1);
}

/// Where a generated recipe was edited, `generate` does more than write it again.
void add_what_generate_would_do(const project::Project& project, Finding& finding) {
    if (const auto refusal = spec::refusal_to_update(project.folder, *project.generated)) {
        if (refusal->position.file != finding.position.file) finding.position = refusal->position;
        finding.message = split_lines(refusal->what()).front();
        finding.fix = refusal->hint;
    } else if (const auto& update = project.generated->bot_update;
               update && !update->changes.empty()) {
        finding.message =
            "this file has an update that the spec lacks: " + join(update->changes, ", ");
        finding.fix = "run 'megabuild rerender', which copies it into " + spec::file_name;
    }
}

/// One finding for the recipe and one for the CI files, since one command mends each lot.
void report_stale(const Subject& subject, const Changes& changes, Findings& findings) {
    for (const bool of_recipe : {true, false}) {
        std::vector<const FileSet::Change*> stale;
        for (const auto& change : changes)
            if (change.path.starts_with("recipe/") == of_recipe) stale.push_back(&change);
        if (stale.empty()) continue;
        const auto existing = std::ranges::find_if(
            stale, [](const auto* change) { return change->before.has_value(); });
        const FileSet::Change& first = **(existing == stale.end() ? stale.begin() : existing);
        const TextFile file{(subject.feedstock / first.path).lexically_normal().generic_string()};
        findings.push_back(
            {.code = of_recipe ? "stale-recipe" : "stale-ci-file",
             .severity = of_recipe ? Severity::error : Severity::warning,
             .position = file.at(first_differing_line(first)),
             .message = std::string("this generated file is ") +
                        (first.before ? "out of date" : "missing") +
                        (stale.size() > 1 ? ", with " + counted(stale.size() - 1, "other") : ""),
             .fix = of_recipe ? "run 'megabuild generate'" : "run 'megabuild rerender'"});
    }
}

} // namespace

void check_generated_files(const project::Project& project, const Subject& subject,
                           Findings& findings) {
    report_stale(subject, stale_files(project, subject.jobs), findings);
    for (Finding& finding : findings)
        if (project.generated && finding.code == "stale-recipe")
            add_what_generate_would_do(project, finding);
}

} // namespace megabuild::lint
