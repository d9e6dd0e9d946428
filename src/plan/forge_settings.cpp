#include "plan/forge_settings.hpp"

#include "base/yaml.hpp"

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
    const Strings known =
        split_words("emscripten_wasm32 freebsd_64 linux_32 linux_64 linux_aarch64 linux_armv6l "
                    "linux_armv7l linux_ppc64 linux_ppc64le linux_riscv64 linux_s390x osx_64 "
                    "osx_arm64 wasi_wasm32 win_32 win_64 win_arm64 zos_z");
    Assignments assignments;
    for (const auto& platform : known) assignments.emplace_back(platform, platform);
    for (const auto& entry : mapping(root, "build_platform").entries) {
        const std::string builder = text_or(entry.value, "");
        for (const auto& platform : {entry.key, builder})
            if (std::ranges::count(platform, '_') != 1)
                throw InputError(entry.position, "'" + platform + "' is not a platform",
                                 suggest(platform, known));
        const auto found =
            std::ranges::find(assignments, entry.key, &Assignments::value_type::first);
        (found == assignments.end() ? assignments.emplace_back() : *found) = {entry.key, builder};
    }
    return assignments;
}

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

    std::vector<Target> targets;
    for (const std::string provider :
         {"circle", "travis", "appveyor", "azure", "drone", "woodpecker", "github_actions"}) {
        for (const auto& [platform, builder] : assignments) {
            const bool is_forced = provider == "azure" && is_yes(root["azure"]["force"].text) &&
                                   platform.ends_with("_64");
            if (!is_forced && !has_item(providers_of(builder, mapping(root, "provider")), provider))
                continue;
            // conda-smithy never unsets this, so a later target without an os_version inherits it.
            const std::string os_version = text_or(mapping(root, "os_version")[platform], "");
            if (platform.starts_with("linux_") && !os_version.empty())
                environment["DEFAULT_LINUX_VERSION"] = os_version;
            targets.push_back({.platform = replace_all(platform, "_", "-"),
                               .build_platform = replace_all(builder, "_", "-"),
                               .provider = provider,
                               .environment = environment,
                               .builds_noarch = has_item(noarch_platforms, platform)});
        }
    }
    return targets;
}

} // namespace

recipe::Format ForgeSettings::format() const {
    return build_tool == "rattler-build" ? recipe::Format::recipe_yaml : recipe::Format::meta_yaml;
}

ForgeSettings parse_forge_settings(const variant::File& file) {
    const auto root = yaml::parse(file.text, file.path, yaml::Duplicates::last_wins);
    if (root.is_scalar() || !root.items.empty())
        throw InputError(root.position, "expected a mapping of settings");
    if (const yaml::Node* image = root["docker"].find("image"))
        throw InputError(image->position, "docker.image is no longer read",
                         "set docker_image in conda_build_config.yaml");
    return {.recipe_dir = text_or(root["recipe_dir"], "recipe"),
            .build_tool =
                text_or(root["conda_build_tool"],
                        is_yes(root["build_with_mambabuild"].text) ? "mambabuild" : "conda-build"),
            .targets = targets_of(root),
            .skip_render = scalars_of(root["skip_render"]),
            .fallback_docker_image =
                text_or(root["docker"]["fallback_image"], "quay.io/condaforge/linux-anvil-comp7")};
}

} // namespace megabuild::plan
