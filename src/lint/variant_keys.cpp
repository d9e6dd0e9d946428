#include "lint/checks.hpp"

namespace megabuild::lint {
namespace {

using Definitions = std::map<std::string, Position>;

/// The engines, the CI scripts and the compilers' activation read these without being asked.
bool is_read_by_tools(const std::string& key) {
    static const Strings keys =
        split_words("zip_keys pin_run_as_build extend_keys ignore_version ignore_build_only_deps "
                    "replacements target_platform "
                    "build_platform docker_image channel_sources channel_targets "
                    "github_actions_labels cdt_name cdt_arch "
                    "build_number_decrement build_number_increment macos_machine macos_min_version "
                    "CONDA_BUILD_SYSROOT BUILD "
                    "MACOSX_DEPLOYMENT_TARGET MACOSX_SDK_VERSION");
    return has_item(keys, key);
}

Definitions own_keys(const Subject& subject) {
    Definitions keys;
    for (const TextFile& file : subject.configs) keys.merge(variant_keys_in(file));
    if (!subject.spec) return keys;
    for (const auto& pin : subject.spec->pins) keys.try_emplace(pin.key, pin.position);
    for (const auto& axis : subject.spec->matrix.axes)
        if (axis.is_own()) keys.try_emplace(axis.key, axis.position);
    return keys;
}

/// All the text that could mention a key, once as written and once with package names spelled as
/// keys. A spec's own definition of a key is no mention of it.
std::string text_that_may_use(const Subject& subject, const Definitions& keys) {
    TextFile written = subject.written;
    for (const auto& [key, position] : keys) {
        if (position.file != written.path) continue;
        std::string& line = written.lines[static_cast<std::size_t>(position.line - 1)];
        if (const auto at = line.find(key + ":"); at != std::string::npos)
            line.erase(at, key.size());
    }
    std::string text = join(written.lines, "\n");
    for (const TextFile& script : subject.scripts) text += "\n" + join(script.lines, "\n");
    for (const TextFile& config : subject.configs)
        for (const auto& line : config.lines) text += "\n" + line.substr(code_of(line).size());
    return text + "\n" + variant::key_of(text);
}

/// Whether a call reads the key, as `compiler('rust')` reads rust_compiler_version. The call counts
/// even where a selector leaves it out on every platform that is built.
bool has_toolchain_call(const std::string& text, const std::string& key) {
    for (const std::string function : {"compiler", "stdlib"}) {
        const auto end = key.find("_" + function);
        if (end == std::string::npos) continue;
        for (const char* quote : {"'", "\""})
            if (has_text(text, function + "(" + quote + key.substr(0, end) + quote)) return true;
    }
    return false;
}

void check_unused(const Subject& subject, const Definitions& keys, Findings& findings) {
    variant::Keys used;
    for (const auto& target : subject.renderings)
        for (const auto& output : target.outputs)
            for (const auto& [key, _] : output.variant) used.insert(variant::key_of(key));
    // Overriding one key of a zip group takes overriding them all.
    for (const auto& target : subject.renderings)
        for (const auto& group : target.config.zip_groups)
            if (group.origin.file == subject.inputs.pinning.value_or(variant::File{}).path)
                used.insert(group.keys.begin(), group.keys.end());
    const std::string text = text_that_may_use(subject, keys);
    for (const auto& [key, position] : keys) {
        // A spec hands each of its own axes to the build, whether or not anything reads it.
        const bool is_own_axis = subject.spec && subject.spec->matrix.find(key);
        if ((used.contains(variant::key_of(key)) && !is_own_axis) || is_read_by_tools(key) ||
            has_word(text, variant::key_of(key)) || has_toolchain_call(text, key))
            continue;
        findings.push_back(
            {.code = "unused-key",
             .position = position,
             .message = "nothing uses the variant key '" + key + "'",
             .fix = "remove it, or correct its spelling to that of the requirement or variable"});
    }
}

void check_case(const Subject& subject, const Definitions& keys, Findings& findings) {
    for (const auto& target : subject.renderings) {
        if (!target.platform.starts_with("win-")) continue;
        variant::Keys present;
        for (const auto& [key, _] : keys)
            if (target.config.has(key)) present.insert(key);
        for (const auto& output : target.outputs)
            for (const auto& [key, _] : output.variant) present.insert(key);
        for (const auto& [key, position] : keys)
            for (const auto& other : present) {
                const bool is_later = !keys.contains(other) ||
                                      keys.at(other).line < position.line ||
                                      (keys.at(other).line == position.line && other < key);
                if (other == key || !is_later || !present.contains(key) ||
                    to_lower(other) != to_lower(key))
                    continue;
                findings.push_back(
                    {.code = "key-case-clash",
                     .position = position,
                     .message =
                         "'" + key + "' and '" + other +
                         "' are one environment variable on Windows, so a script sees only one",
                     .fix = "rename one of them",
                     .platforms = {target.platform}});
            }
    }
}

} // namespace

void check_variant_keys(const Subject& subject, Findings& findings) {
    const Definitions keys = own_keys(subject);
    check_unused(subject, keys, findings);
    check_case(subject, keys, findings);
}

} // namespace megabuild::lint
