#include "rerender/job_files.hpp"

#include "ci/foreign.hpp"
#include "ci/job_file.hpp"
#include "ci/provider_files.hpp"
#include "project/followed_pins.hpp"
#include "rerender/ownership.hpp"

#include <set>

namespace megabuild::rerender {
namespace {

namespace fs = std::filesystem;

/// Whether this is the file that `-e` named.
bool is_pinning(const project::Project& project, const std::string& path) {
    std::error_code absent;
    return fs::equivalent(project.folder / path, project.pinning.path, absent);
}

/// The YAML files directly in `.ci_support/`, sorted.
std::set<std::string> yaml_files_in(const Path& folder) {
    std::set<std::string> paths;
    std::error_code absent;
    for (const auto& entry : fs::directory_iterator(folder / job_folder, absent))
        if (entry.path().extension() == ".yaml" && !entry.is_directory())
            paths.insert(job_folder + "/" + entry.path().filename().string());
    return paths;
}

void add_followed_pins(Draft& draft, const project::Project& project, const Ownership& ownership) {
    const std::string &path = project::followed_pins_file, text = followed_pins_text(project);
    const Owner owner = ownership.by_header(path);
    if (draft.is_skipped(path)) return;
    if (text.empty()) {
        if (owner == Owner::megabuild) draft.files.remove(path);
    } else if (owner == Owner::nobody || owner == Owner::megabuild) {
        draft.files.write(path, ci::generated_mark +
                                    ": what the spec's axes took from the pinning.\n" + text);
    } else {
        throw InputError({(project.folder / path).string()},
                         "a generated file belongs here, and megabuild did not write this one",
                         "move it away");
    }
}

} // namespace

void add_job_files(Draft& draft, const project::Project& project,
                   const std::vector<plan::Job>& jobs, bool force) {
    require_inside(project.folder, project.folder / job_folder);
    const Ownership ownership = Ownership::on_disk(project.folder);
    add_followed_pins(draft, project, ownership);
    std::set<std::string> others = yaml_files_in(project.folder);
    for (const auto& job : jobs) {
        const std::string path = job_folder + "/" + job.name + ".yaml";
        const bool exists = others.erase(path) > 0;
        if (draft.is_skipped(path)) continue;
        const Path file = (project.folder / path).lexically_normal();
        if (exists) require_inside(project.folder, file);
        if (exists && is_pinning(project, path))
            throw InputError({file.string()}, "a job's file would replace this pinning",
                             "give the pinning another name");
        std::string text = ci::job_file_text(job);
        if (exists && !force && !ownership.may_replace_job_file(path, text))
            throw InputError({file.string()},
                             "a job's file belongs here, and this one was written by hand",
                             "move it away, keep it with skip_render in conda-forge.yml, or "
                             "replace it with 'megabuild rerender --force'");
        draft.files.write(path, std::move(text));
    }
    for (const auto& path : others) {
        if (draft.is_skipped(path) || is_pinning(project, path)) continue;
        if (ownership.is_job_file(path))
            draft.files.remove(path);
        else if (ci::starts_with_system(Path(path).filename().string()))
            draft.warnings.push_back(path + " belongs to no job, and stays, as nothing shows that "
                                            "megabuild or conda-smithy wrote it");
    }
}

} // namespace megabuild::rerender
