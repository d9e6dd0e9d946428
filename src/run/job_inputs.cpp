#include "run/job_inputs.hpp"

#include "base/embedded.hpp"
#include "base/hash.hpp"
#include "base/paths.hpp"
#include "recipe/conda_functions.hpp"
#include "run/ignore_rules.hpp"
#include "run/json.hpp"
#include "run/sources.hpp"
#include "spec/lists.hpp"
#include "spec/local_files.hpp"
#include "spec/stage_files.hpp"

namespace megabuild::run {
namespace {

const std::string source_part = "the source";

std::string digest_of(const Json& value) {
    return sha256(json_text(value));
}

Solve with_direct_requirements(Solve watched, const Solve& solve, const Json& requirements) {
    for (const auto& [environment, packages] : solve)
        for (const auto& requirement : requirements.value(environment, Json::array()))
            if (requirement.is_string())
                if (const auto found =
                        packages.find(recipe::package_name(requirement.get<std::string>()));
                    found != packages.end())
                    watched[environment].insert(*found);
    return watched;
}

} // namespace

JobInputs::JobInputs(const JobRecipe& recipe, Context& context)
    : recipe_(recipe), context_(context), rendered_(std::make_unique<Json>(recipe.render())) {}

JobInputs::~JobInputs() = default;

const Json& JobInputs::rendered(const recipe::Output& output) const {
    return rendered_->at(recipe_.package(output)).at("recipe");
}

const Json& JobInputs::staging() const {
    return rendered(recipe_.core()).at("staging_caches").at(0);
}

Manifest JobInputs::source() {
    return source_manifest(staging().at("source"), context_.workspace.feedstock / "recipe",
                           context_);
}

/// A section's patches, or the scripts and recipe files of its tests, by path from the feedstock.
Manifest JobInputs::files_named_by(const std::string& section, const std::string& kind) {
    const Path& feedstock = context_.workspace.feedstock;
    Manifest files;
    const auto role = section == "core"       ? spec::Role::core
                      : section == "bindings" ? spec::Role::bindings
                                              : spec::Role::suite;
    const spec::Package* package = recipe_.spec.find(role);
    if (!package) return files;
    spec::Spec part{.packages = {*package}};
    spec::for_each_path(part, [&](const yaml::Node& path, spec::PathKind found) {
        if ((found == spec::PathKind::patch) != (kind == "patch")) return;
        if (!has_text(path.text, "${{")) {
            files[path.text] = context_.digests.of_file(feedstock / path.text);
            return;
        }
        // Any file of that folder may be the one that the template names.
        const Path folder = Path(path.text.substr(0, path.text.find("${{"))).parent_path();
        files[path.text] = digest(context_.digests.of_source(feedstock / folder, false,
                                                             context_.workspace.own_folders()));
    });
    if (kind == "patch") return files;
    const Strings present = users_recipe_files(feedstock);
    for (const auto& test : spec::leaves_of(package->tests))
        for (const auto& glob : spec::leaves_of(test["files"]["recipe"]))
            for (const auto& path : present)
                if (glob_matches(glob.text, path) ||
                    (glob.text.ends_with('/') && path.starts_with(glob.text)))
                    files["recipe/" + path] = context_.digests.of_file(feedstock / "recipe" / path);
    return files;
}

Fingerprint JobInputs::of_tree() {
    // A command may read any of the user's files in recipe/, apart from those that plainly serve
    // something else.
    Manifest files = files_named_by("core", "patch"),
             for_others = files_named_by("bindings", "patch");
    for (const char* section : {"core", "bindings", "suite"})
        for_others.merge(files_named_by(section, "test script"));
    const std::string commands = staging().at("build").dump();
    for (const auto& path : users_recipe_files(context_.workspace.feedstock))
        if (!for_others.contains("recipe/" + path) || has_text(commands, path))
            files["recipe/" + path] =
                context_.digests.of_file(context_.workspace.feedstock / "recipe" / path);
    Fingerprint inputs{
        {source_part, digest(source())},
        {"the source's description", digest_of(staging().at("source"))},
        {"a patch or a file in recipe/", digest(files)},
        {"megabuild's stage script", spec::stage_script_digest(recipe_.spec)},
        {"the core's build settings", sha256(commands)},
        {"the core's requirements", digest_of(staging().value("requirements", Json()))},
        {"the version or context", digest_of(rendered(recipe_.core()).at("context"))},
        {"the variant", digest_of(recipe_.core().variant)},
    };
    // A build that hands its tree on reaches the source through a link, and the engine keeps that
    // tree apart.
    if (is_within(context_.workspace.root, context_.workspace.feedstock))
        inputs["the source's path"] = "a link";
    return inputs;
}

Fingerprint JobInputs::of_package(const recipe::Output& output) {
    const Json& own = rendered(output);
    Fingerprint inputs{
        {"its build settings", digest_of(own.at("build"))},
        {"its requirements", digest_of(own.value("requirements", Json()))},
        {"its tests", digest_of(own.value("tests", Json()))},
        {"its description", digest_of({own.value("about", Json()), own.value("extra", Json())})},
    };
    const bool is_bindings = recipe_.spec.package_named(output.name).role == spec::Role::bindings;
    if (is_bindings || output.name == recipe_.spec.core().name)
        inputs["a test's file"] =
            digest(files_named_by(is_bindings ? "bindings" : "core", "test script"));
    if (recipe_.spec.package_named(output.name).role == spec::Role::suite)
        inputs["a test's file"] = digest(files_named_by("suite", "test script"));
    if (is_bindings) inputs["a patch"] = digest(files_named_by("bindings", "patch"));
    // These copy the source again, at a later time than the core did.
    if (is_bindings && !recipe_.spec.package_named(output.name).in_tree)
        inputs[source_part] = digest(source());
    return inputs;
}

std::string JobInputs::tree_difference(const Fingerprint& recorded) {
    constexpr std::size_t most_named = 3;
    const std::string reason = difference(recorded, of_tree());
    if (reason.empty() || !recorded.contains(source_part)) return reason;
    Strings paths = context_.digests.changed_since(recorded.at(source_part), source());
    const std::string more = paths.size() > most_named
                                 ? " and " + std::to_string(paths.size() - most_named) + " more"
                                 : "";
    paths.resize(std::min(paths.size(), most_named));
    return paths.empty() ? reason : reason + " (" + join(paths, ", ") + more + ")";
}

void JobInputs::remember_source() {
    context_.digests.remember(source());
}

Solve JobInputs::watched_for_tree(const Solve& solve, const Solve& used) const {
    Solve watched = with_direct_requirements(used, solve, staging().at("requirements"));
    // Nothing that a Python gave the core stage reaches a package.
    for (auto& [environment, packages] : watched) packages.erase("python");
    return watched;
}

Solve JobInputs::watched_for_package(const recipe::Output& output, const Solve& solve,
                                     const Solve& used) const {
    Solve watched = with_direct_requirements(used, solve, rendered(output).at("requirements"));
    watched["host"].erase(recipe_.spec.core().name);
    return watched;
}

} // namespace megabuild::run
