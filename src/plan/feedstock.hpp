#pragma once

/// Reads a feedstock and its pinning from disk, so that planning needs no files. No link or `..`
/// may lead out of the feedstock.

#include "base/files.hpp"
#include "plan/forge_settings.hpp"

namespace megabuild::plan {

/// conda-forge-pinning, or a file that stands in for it.
struct Pinning {
    variant::File config;
    /// Its copies of the migrations that the feedstock has, by file name. Absent if it has no such
    /// folder.
    std::optional<std::map<std::string, variant::File>> migrations;
};

/// A hand-written feedstock, as read from disk.
struct Feedstock {
    ForgeSettings settings;
    recipe::Folder recipe;
    Pinning pinning;
    /// The files of `.ci_support/migrations`, by name.
    std::map<std::string, variant::File> migrations;
};

/// Reads `conda-forge.yml` (the defaults if there is none), the recipe, the migrations and the
/// pinning.
Feedstock read_feedstock(const Path& folder, const Path& pinning_file);
/// The same for a feedstock whose recipe is generated, and so is left empty.
Feedstock read_all_but_recipe(const Path& folder, const Path& pinning_file);

/// What `jobs` and `explain` need of a feedstock, with the migrations that still apply.
Inputs inputs_of(const Feedstock& feedstock);

/// A migration of the feedstock that no longer applies, and that a rerender removes.
struct FinishedMigration {
    /// The file's name in `.ci_support/migrations`.
    std::string name;
    /// A clause for the user, such as "the pinning has no migration of this name". The cure for
    /// every reason is `use_local: true` under `__migrator`.
    std::string reason;
};

/// The feedstock's migrations that have no match in the pinning, by name.
std::vector<FinishedMigration> finished_migrations(const Feedstock& feedstock);

} // namespace megabuild::plan
