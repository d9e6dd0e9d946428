#include "plan/forge_checks.hpp"

#include "base/input_warning.hpp"

namespace megabuild::plan {
namespace {

/// The top-level keys that decide which jobs there are, and how they are built.
const Strings deciding_keys =
    split_words("build_platform conda_build_tool megabuild noarch_platforms os_version provider "
                "recipe_dir skip_render");

/// The rest of conda-smithy's top-level keys.
const Strings other_forge_keys = split_words(
    "appveyor azure bot build_with_mambabuild channel_priority choco circle clone_depth "
    "compiler_stack conda_build conda_forge_output_validation conda_install_tool conda_solver "
    "config_version docker drone exclusive_config_file github github_actions idle_timeout_minutes "
    "linter matrix max_py_ver max_r_ver min_py_ver min_r_ver package private_upload "
    "remote_ci_setup secrets shellcheck templates test test_on_native_only travis "
    "upload_on_branch woodpecker workflow_settings");

/// Under `provider`, each stands for its system's platform that ends in `_64`.
const Strings short_platforms{"linux", "osx", "win"};

/// The value if it is one, or else its items.
std::vector<yaml::Node> words_of(const yaml::Node& node) {
    return node.is_scalar() ? std::vector{node} : node.items;
}

void report_repeated_key(const yaml::Entry& earlier, const yaml::Entry& later) {
    const std::string cause = "the key '" + later.key +
                              "' appears twice, and replaces the one on line " +
                              std::to_string(earlier.position.line);
    if (has_item(deciding_keys, later.key) || has_item(forge_platforms(), later.key) ||
        has_item(short_platforms, later.key))
        throw InputError(later.position, cause, "merge the two");
    warn_about(later.position, cause, "merge the two");
}

void check_top_level_keys(const yaml::Node& root) {
    for (const auto& [key, value, position] : root.entries) {
        if (key == "exclusive_config_file" && !value.is_null())
            warn_about(position, "exclusive_config_file has no effect", "name the pinning with -e");
        if (has_item(deciding_keys, key) || has_item(other_forge_keys, key)) continue;
        const std::string cause = "there is no setting '" + key + "'";
        if (nearest(key, deciding_keys))
            throw InputError(position, cause, suggest(key, deciding_keys));
        warn_about(position, cause + ", so it has no effect",
                   nearest(key, other_forge_keys) ? suggest(key, other_forge_keys)
                                                  : "check its indentation, or remove it");
    }
}

/// Of a section that has many keys, only `key` matters to the jobs.
void warn_of_near_miss(const yaml::Node& section, const std::string& key) {
    for (const auto& entry : section.entries)
        if (entry.key != key && nearest(entry.key, {key}))
            warn_about(entry.position,
                       "there is no setting '" + entry.key + "', so it has no effect",
                       suggest(entry.key, {key}));
}

void require_platform(const std::string& name, const Position& where) {
    if (!has_item(forge_platforms(), name))
        throw InputError(where, "'" + name + "' is not a platform",
                         suggest(name, forge_platforms()));
}

void require_flag(const yaml::Node& node, const std::string& key) {
    if (!node.is_null() && !is_yes(node.text) && !is_no(node.text))
        throw InputError(node.position, key + " must be true or false");
}

void check_providers(const yaml::Entry& entry) {
    const bool is_short = has_item(short_platforms, entry.key);
    if (!is_short) require_platform(entry.key, entry.position);
    Strings known = forge_providers();
    known.insert(known.end(), {"default", "emulated", "native", "None"});
    for (const auto& word : words_of(entry.value)) {
        if (word.is_null() || is_no_provider(word.text)) continue;
        if (!has_item(known, word.text))
            throw InputError(word.position, "'" + word.text + "' is not a CI provider",
                             suggest(word.text, known));
        if (is_short && word.text == "native")
            throw InputError(word.position, "'native' gives no provider under '" + entry.key + "'",
                             "write '" + entry.key + "_64: native'");
    }
}

void check_build_tool(const yaml::Node& tool) {
    const Strings known{"conda-build", "conda-build+classic", "conda-build+conda-libmamba-solver",
                        "mambabuild", "rattler-build"};
    if (tool.is_scalar() && !has_item(known, tool.text))
        throw InputError(tool.position, "'" + tool.text + "' is not a build tool",
                         suggest(tool.text, known));
}

} // namespace

const Strings& forge_platforms() {
    static const Strings platforms = split_words(
        "emscripten_wasm32 emscripten_wasm64 freebsd_64 linux_32 linux_64 linux_aarch64 "
        "linux_armv6l "
        "linux_armv7l linux_loongarch64 linux_ppc linux_ppc64 linux_ppc64le linux_riscv32 "
        "linux_riscv64 linux_s390x osx_64 osx_arm64 wasi_wasm32 win_32 win_64 win_arm64 zos_z");
    return platforms;
}

const Strings& forge_providers() {
    static const Strings providers =
        split_words("circle travis appveyor azure drone woodpecker github_actions");
    return providers;
}

bool is_no_provider(const std::string& word) {
    return is_no(word) || to_lower(word) == "none";
}

yaml::Node parse_forge_file(const variant::File& file) {
    yaml::Node root = yaml::parse(file.text, file.path, report_repeated_key);
    if (root.is_scalar() || !root.items.empty())
        throw InputError(root.position, "expected a mapping of settings");
    if (const yaml::Node* image = root["docker"].find("image"))
        throw InputError(image->position, "docker.image is no longer read",
                         "set docker_image in conda_build_config.yaml");
    check_top_level_keys(root);
    warn_of_near_miss(root["azure"], "force");
    warn_of_near_miss(root["docker"], "fallback_image");
    require_flag(root["azure"]["force"], "azure.force");
    require_flag(root["build_with_mambabuild"], "build_with_mambabuild");
    check_build_tool(root["conda_build_tool"]);
    for (const auto& entry : root["provider"].entries) check_providers(entry);
    for (const auto& entry : root["build_platform"].entries) {
        require_platform(entry.key, entry.position);
        require_platform(entry.value.text, entry.position);
    }
    for (const auto& entry : root["os_version"].entries) {
        require_platform(entry.key, entry.position);
        if (!entry.key.starts_with("linux_") && !entry.value.is_null())
            warn_about(entry.position, "os_version has no effect on " + entry.key,
                       "it only picks the Docker image of a Linux job");
    }
    for (const auto& word : words_of(root["noarch_platforms"]))
        require_platform(word.text, word.position);
    return root;
}

} // namespace megabuild::plan
