#include "rerender/migrations.hpp"

#include "rerender/repository.hpp"

#include <format>

namespace megabuild::rerender {

void retire_migrations(Draft& draft, const project::Project& project) {
    if (!project.feedstock) return;
    const auto finished = plan::finished_migrations(*project.feedstock);
    if (finished.empty()) return;
    const auto repository = Repository::around(project.folder);
    const std::string cure = "To apply it, set 'use_local: true' under its __migrator";
    for (const auto& migration : finished) {
        const std::string path = std::format("{}/{}", migration_folder, migration.name),
                          aside = path + set_aside_suffix;
        if (draft.is_skipped(path)) continue;
        const std::string why = std::format("{} does not apply, as {}", path, migration.reason);
        const bool is_aside_taken =
            std::filesystem::exists(std::filesystem::symlink_status(project.folder / aside));
        if (repository && repository->has_committed(path)) {
            draft.files.remove(path);
            draft.notes.push_back(why + ". It goes, and git still has it");
        } else if (!repository && !is_aside_taken && !draft.is_skipped(aside)) {
            draft.files.write(aside, read_bytes(project.folder / path));
            draft.files.remove(path);
            draft.notes.push_back(
                std::format("{}. Git has no copy, so it becomes {}. {}, and rename it back", why,
                            migration.name + set_aside_suffix, cure));
        } else {
            draft.warnings.push_back(
                std::format("{}. It stays, as it is not committed. {}", why, cure));
        }
    }
}

} // namespace megabuild::rerender
