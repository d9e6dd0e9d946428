#include "plan/forge_settings.hpp"

#include "base/input_warning.hpp"
#include "plan/forge_checks.hpp"

namespace megabuild::plan {
namespace {

using Assignments = std::vector<std::pair<std::string, std::string>>;

Strings scalars_of(const yaml::Node& node) {
    if (node.is_map())
        throw InputError(node.position, "expected a name or a list of names, found a mapping");
    return node.is_scalar() ? Strings{node.text} : yaml::texts_of(node.items);
}

std::string text_or(const yaml::Node& node, const std::string& fallback) {
    if (node.is_map() || node.is_sequence())
        throw InputError(node.position, "expected one value here");
    return node.is_scalar() ? node.text : fallback;
}

const yaml::Node& mapping(const yaml::Node& root, const std::string& key) {
    const yaml::Node& node = root[key];
    if (node.is_scalar() || !node.items.empty())
        throw InputError(node.position, "'" + key + "' must be a mapping");
    return node;
}

/// Each target with the platform that builds it, spelled as in `linux_64`.
Assignments build_platforms(const yaml::Node& root) {
    const yaml::Node written = mapping(root, "build_platform");
    Assignments assignments;
    for (const auto& platform : forge_platforms())
        assignments.emplace_back(platform, text_or(written[platform], platform));
    return assignments;
}

/// The CI services that run a build platform's jobs. `written` is the `provider` section.
Strings providers_of(const std::string& builder, const yaml::Node& written) {
    const std::string system = split(builder, '_').front();
    if (builder.ends_with("_64")) {
        Strings names = scalars_of(written[system]);
        for (auto& name : names)
            if (name == "default" || name == "emulated") name = "github_actions";
        if (!names.empty()) return names;
    }
    const std::string usual = system == "osx" ? "azure" : "github_actions";
    if (!written.find(builder))
        return has_item(Strings{"linux_64", "osx_64", "win_64"}, builder) ? Strings{usual}
                                                                          : Strings{};

    Strings names = scalars_of(written[builder]);
    for (auto& name : names) {
        if (name == "native" && (builder == "linux_ppc64le" || builder == "linux_s390x"))
            name = "travis";
        if (name == "native" || name == "default" || name == "emulated") name = usual;
    }
    return names;
}

std::vector<Target> targets_of(const yaml::Node& root) {
    std::map<std::string, std::string> environment{
        {"CF_COMPILER_STACK", text_or(root["compiler_stack"], "comp7")},
        {"CF_MAX_PY_VER", text_or(root["max_py_ver"], "37")},
        {"CF_MAX_R_VER", text_or(root["max_r_ver"], "34")},
        {"CF_MIN_PY_VER", text_or(root["min_py_ver"], "27")},
        {"CF_MIN_R_VER", text_or(root["min_r_ver"], "34")},
        {"CONFIG_VERSION", text_or(root["config_version"], "2")},
    };
    const Strings noarch_platforms =
        root.find("noarch_platforms") ? scalars_of(root["noarch_platforms"]) : Strings{"linux_64"};
    const Assignments assignments = build_platforms(root);

    const yaml::Node os_versions = mapping(root, "os_version");
    std::vector<Target> targets;
    const yaml::Node* last_os_version = nullptr;
    for (const auto& provider : forge_providers()) {
        for (const auto& [platform, builder] : assignments) {
            const bool is_forced = provider == "azure" && is_yes(root["azure"]["force"].text) &&
                                   platform.ends_with("_64");
            if (!is_forced && !has_item(providers_of(builder, mapping(root, "provider")), provider))
                continue;
            // conda-smithy never unsets this, so a later target without an os_version inherits it.
            const yaml::Node& os_version = os_versions[platform];
            if (platform.starts_with("linux_") && !text_or(os_version, "").empty()) {
                environment["DEFAULT_LINUX_VERSION"] = os_version.text;
                last_os_version = &os_version;
            } else if (platform.starts_with("linux_") && last_os_version) {
                warn_about(last_os_version->position,
                           "this os_version also applies to " + platform + ", which has none",
                           "give " + platform + " an os_version of its own");
            }
            targets.push_back({.platform = replace_all(platform, "_", "-"),
                               .build_platform = replace_all(builder, "_", "-"),
                               .provider = provider,
                               .environment = environment,
                               .builds_noarch = has_item(noarch_platforms, platform)});
        }
    }
    return targets;
}

/// Warns of each valid entry that gives no job, or that another one overrules.
void warn_of_idle_entries(const yaml::Node& root, const std::vector<Target>& targets) {
    const auto has_jobs = [&](const std::string& platform) {
        return std::ranges::count(targets, replace_all(platform, "_", "-"), &Target::platform) > 0;
    };
    const yaml::Node& providers = root["provider"];
    for (const auto& [platform, builder, position] : root["build_platform"].entries)
        if (!has_jobs(platform) && !providers.find(builder.text) &&
            !(builder.text.ends_with("_64") && providers.find(split(builder.text, '_').front())))
            warn_about(position, platform + " has no job, as " + builder.text + " has no provider",
                       "add '" + builder.text + ": default' under 'provider'");

    for (const auto& [platform, value, position] : providers.entries) {
        const std::string system = split(platform, '_').front();
        const std::string builder = text_or(root["build_platform"][platform], platform);
        if (platform == system + "_64" && !scalars_of(providers[system]).empty() &&
            scalars_of(providers[system]) != scalars_of(value))
            warn_about(position,
                       "'" + platform + "' has no effect, as '" + system + "' overrules it",
                       "keep one of the two");
        else if (builder != platform && is_no_provider(value.text) == has_jobs(platform) &&
                 !value.is_null())
            warn_about(position,
                       "'" + platform + "' has no effect, as the provider of " + builder +
                           " decides",
                       "remove it here or from 'build_platform'");
    }

    const yaml::Node& noarch = root["noarch_platforms"];
    for (const auto& platform : scalars_of(noarch))
        if (!has_jobs(platform))
            warn_about(noarch.position,
                       "noarch_platforms has " + platform + ", which has no provider and so no job",
                       "add '" + platform + ": default' under 'provider'");
}

} // namespace

recipe::Format ForgeSettings::format() const {
    return build_tool == "rattler-build" ? recipe::Format::recipe_yaml : recipe::Format::meta_yaml;
}

ForgeSettings parse_forge_settings(const variant::File& file) {
    const yaml::Node root = parse_forge_file(file);
    ForgeSettings settings{
        .recipe_dir = text_or(root["recipe_dir"], "recipe"),
        .build_tool =
            text_or(root["conda_build_tool"],
                    is_yes(root["build_with_mambabuild"].text) ? "mambabuild" : "conda-build"),
        .targets = targets_of(root),
        .skip_render = scalars_of(root["skip_render"]),
        .fallback_docker_image =
            text_or(root["docker"]["fallback_image"], "quay.io/condaforge/linux-anvil-comp7")};
    for (const auto& entry : root["os_version"].entries)
        if (entry.key.starts_with("linux_") && entry.value.is_scalar())
            settings.os_versions.push_back({entry.value.text, entry.position});
    warn_of_idle_entries(root, settings.targets);
    return settings;
}

} // namespace megabuild::plan
