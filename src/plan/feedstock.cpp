#include "plan/feedstock.hpp"

#include "base/input_warning.hpp"
#include "base/yaml.hpp"

namespace megabuild::plan {
namespace {

namespace fs = std::filesystem;

variant::File read_file(const Path& path) {
    return {path.lexically_normal().generic_string(), read_text(path)};
}

/// One of the feedstock's own files.
variant::File read_inside(const Path& feedstock, const Path& path) {
    require_inside(feedstock, path);
    return read_file(path);
}

/// Warns of a file that has the other of YAML's two extensions, and so is not read.
void warn_of_other_extension(const Path& expected) {
    Path other = expected;
    other.replace_extension(expected.extension() == ".yml" ? ".yaml" : ".yml");
    if (fs::exists(other) && !fs::exists(expected))
        warn_about({other.lexically_normal().generic_string()}, "this file is not read",
                   "rename it to " + expected.filename().string());
}

/// A pinning picks its Docker image by comparing `os_version` with each name that it knows.
void warn_of_unknown_os_versions(const Feedstock& feedstock) {
    const std::string& pinning = feedstock.pinning.config.text;
    if (!has_text(pinning, "DEFAULT_LINUX_VERSION")) return;
    for (const auto& version : feedstock.settings.os_versions)
        if (!has_text(pinning, '"' + version.text + '"') &&
            !has_text(pinning, "'" + version.text + "'"))
            warn_about(version.origin,
                       "the pinning has no Docker image for the os_version '" + version.text + "'",
                       "look for DEFAULT_LINUX_VERSION in " + feedstock.pinning.config.path);
}

/// The keys that a meta.yaml's scripts mention count as used.
void read_scripts(const Path& feedstock, const Path& path, recipe::Folder& folder) {
    for (fs::recursive_directory_iterator at(path, fs::directory_options::skip_permission_denied),
         end;
         at != end; ++at) {
        const Path& file = at->path();
        if (file.filename().string().starts_with('.')) at.disable_recursion_pending();
        if ((file.extension() != ".sh" && file.extension() != ".bat") || !at->is_regular_file())
            continue;
        require_inside(feedstock, file);
        folder.files[file.lexically_relative(path).generic_string()] = read_script(file);
    }
}

recipe::Folder read_recipe(const Path& feedstock, const Path& path, recipe::Format format) {
    const bool is_v1 = format == recipe::Format::recipe_yaml;
    const std::string name = recipe::file_name(format), other = is_v1 ? "meta.yaml" : "recipe.yaml";
    recipe::Folder folder{path.lexically_normal().generic_string()};
    if (folder.path.ends_with('/')) folder.path.pop_back();
    if (!fs::exists(path / name))
        throw InputError({folder.path_of(name)}, "this recipe does not exist",
                         fs::exists(path / other)
                             ? "for " + other + ", set 'conda_build_tool: " +
                                   (is_v1 ? "conda-build" : "rattler-build") +
                                   "' in conda-forge.yml"
                             : "name a feedstock's folder, or set recipe_dir in conda-forge.yml");
    for (const std::string& file :
         {name, std::string("conda_build_config.yaml"), std::string("variants.yaml")})
        if (fs::exists(path / file)) folder.files[file] = read_inside(feedstock, path / file).text;
    warn_of_other_extension(path / "conda_build_config.yaml");
    if (is_v1) {
        warn_of_other_extension(path / "variants.yaml");
        return folder;
    }
    if (folder.files.contains("variants.yaml"))
        warn_about({folder.path_of("variants.yaml")}, "this file is not read with a meta.yaml",
                   "move its keys to conda_build_config.yaml");
    read_scripts(feedstock, path, folder);
    return folder;
}

/// What tells one migration, and one revision of it, from another.
struct Identity {
    std::string timestamp, number;
    bool use_local = false;
};

Identity identity_of(const variant::File& file) {
    const auto root = yaml::parse(file.text, file.path, yaml::Duplicates::last_wins);
    const yaml::Node& migrator = root["__migrator"];
    const yaml::Node& use_local = migrator["use_local"];
    if (!use_local.is_null() && !is_yes(use_local.text) && !is_no(use_local.text))
        throw InputError(use_local.position, "use_local must be true or false");
    const std::string& number = migrator["migration_number"].text;
    return {root["migrator_ts"].text, number.empty() ? "1" : number, is_yes(use_local.text)};
}

/// What becomes of one of the feedstock's migrations.
struct Fate {
    /// The copy that applies, or null if the migration is finished.
    const variant::File* copy = nullptr;
    std::string why_finished;
};

Fate fate_of(const std::string& name, const variant::File& local, const Pinning& pinning) {
    if (!pinning.migrations) return {&local};
    const auto published = pinning.migrations->find(name);
    if (published != pinning.migrations->end() && published->second.text == local.text)
        return {&local};

    const Identity own = identity_of(local);
    if (own.use_local || own.timestamp.empty()) return {&local};
    if (published == pinning.migrations->end())
        return {.why_finished = "the pinning has no migration of this name"};
    const Identity theirs = identity_of(published->second);
    if (theirs.timestamp != own.timestamp)
        return {.why_finished = "its migrator_ts is " + own.timestamp +
                                ", and the pinning's migration of this name has " +
                                (theirs.timestamp.empty() ? "none" : theirs.timestamp)};
    return {theirs.number == own.number ? &published->second : &local};
}

} // namespace

Feedstock read_all_but_recipe(const Path& folder, const Path& pinning_file) {
    Feedstock feedstock;
    const Path settings = folder / "conda-forge.yml";
    warn_of_other_extension(settings);
    feedstock.settings = parse_forge_settings(fs::exists(settings) ? read_inside(folder, settings)
                                                                   : variant::File{});

    const Path migrations = folder / ".ci_support" / "migrations";
    for (const auto& entry : fs::is_directory(migrations) ? fs::directory_iterator(migrations)
                                                          : fs::directory_iterator()) {
        const Path& file = entry.path();
        if (file.extension() == ".yaml")
            feedstock.migrations[file.filename().string()] = read_inside(folder, file);
        if (file.extension() == ".yml")
            warn_of_other_extension(Path(file).replace_extension(".yaml"));
    }

    feedstock.pinning.config = read_file(pinning_file);
    warn_of_unknown_os_versions(feedstock);
    if (const Path published = pinning_file.parent_path() / "share/conda-forge/migrations";
        fs::is_directory(published)) {
        auto& copies = feedstock.pinning.migrations.emplace();
        for (const auto& [name, _] : feedstock.migrations)
            if (fs::exists(published / name)) copies[name] = read_file(published / name);
        // Only conda-forge's own pinning has this folder.
        mute_warnings_about(feedstock.pinning.config.path);
        for (const auto& [_, copy] : copies) mute_warnings_about(copy.path);
    }
    return feedstock;
}

Feedstock read_feedstock(const Path& folder, const Path& pinning_file) {
    Feedstock feedstock = read_all_but_recipe(folder, pinning_file);
    const Path recipe = folder / feedstock.settings.recipe_dir;
    require_inside(folder, recipe);
    if (!fs::exists(folder / "conda-forge.yml") && fs::exists(recipe / "recipe.yaml"))
        feedstock.settings.build_tool = "rattler-build";
    feedstock.recipe = read_recipe(folder, recipe, feedstock.settings.format());
    return feedstock;
}

Inputs inputs_of(const Feedstock& feedstock) {
    Inputs inputs{.recipe = feedstock.recipe,
                  .format = feedstock.settings.format(),
                  .targets = feedstock.settings.targets,
                  .pinning = feedstock.pinning.config,
                  .fallback_docker_image = feedstock.settings.fallback_docker_image,
                  .render_as_native = true};
    for (const auto& [name, local] : feedstock.migrations)
        if (const variant::File* copy = fate_of(name, local, feedstock.pinning).copy)
            inputs.migrations.push_back(*copy);
    return inputs;
}

std::vector<FinishedMigration> finished_migrations(const Feedstock& feedstock) {
    std::vector<FinishedMigration> finished;
    for (const auto& [name, local] : feedstock.migrations)
        if (const Fate fate = fate_of(name, local, feedstock.pinning); !fate.copy)
            finished.push_back({name, fate.why_finished});
    return finished;
}

} // namespace megabuild::plan
