#include "spec/stage_script.hpp"

#include "base/yaml_writer.hpp"
#include "spec/expressions.hpp"
#include "spec/lists.hpp"

namespace megabuild::spec {
namespace {

using yaml::Node;

std::set<std::string> names_with_plain_values(const Spec& spec) {
    std::set<std::string> names{"name",  "version", "platform", "build_number", "target_platform",
                                "match", "unix",    "linux",    "osx",          "win"};
    for (const auto& axis : spec.matrix.axes) names.insert({axis.name, axis.key});
    for (const auto& pin : spec.root["pins"].entries) names.insert(pin.key);
    for (const auto& [name, value, position] : spec.root["context"].entries)
        if (value.text.find_first_of("\"\\\n$") == std::string::npos) names.insert(name);
    return names;
}

Node environment(const Spec& spec, Stage stage, const Overrides& overrides) {
    std::vector<yaml::Entry> variables{{"PYTHONDONTWRITEBYTECODE", yaml::string("1")}};
    // The engine hands a staging output no variant, and would let jobs share a tree that does not
    // read their keys.
    for (const auto& axis : spec.matrix.axes)
        if (stage == Stage::core && axis.per_core && axis.name != "platform")
            variables.push_back({axis.key, yaml::string("${{ " + axis.key + " }}")});
    if (!overrides.settings_file.empty())
        variables.push_back({"MEGABUILD_SETTINGS", yaml::string(overrides.settings_file)});
    if (!overrides.bash_hook.empty())
        variables.push_back({"BASH_ENV", yaml::string(overrides.bash_hook)});
    if (stage == Stage::core && !overrides.tree_id.empty())
        variables.push_back({"MEGABUILD_TREE", yaml::string(overrides.tree_id)});
    return yaml::map(variables);
}

/// A later call overrides an earlier one, so the exceptions come last.
Items gpu_choice(const Spec& spec) {
    if (spec.gpu_condition().empty()) return {};
    std::vector<Items> lines{{yaml::string(R"(stage.gpu("none"))")}};
    for (const auto& axis : spec.matrix.axes) {
        for (const auto& value : axis.values) {
            for (const auto& [where, list, position] : value.preset["architectures"].entries) {
                if (where != "default" && !has_item(spec.matrix.platforms(), where)) continue;
                const std::string kind = axis.name == "rocm" ? "rocm" : "cuda";
                const std::string condition =
                    axis.name + " == \"" + value.name + "\"" +
                    (where == "default" ? "" : " and platform == \"" + where + "\"");
                lines.push_back(only_if(condition, {yaml::string("stage.gpu(\"" + kind + "\", \"" +
                                                                 list.text + "\")")}));
            }
        }
    }
    return concatenated(lines);
}

} // namespace

const Node& section(const Spec& spec, Stage stage) {
    return spec.root[stage == Stage::core ? "core" : "bindings"];
}

bool builds_wheel(const Spec& spec, Stage stage) {
    return stage == Stage::core ? spec.core_is_wheel : spec.bindings_are_wheel;
}

Node stage_script(const Spec& spec, Stage stage, const Overrides& overrides) {
    const Node &shared = spec.root["build"], &own = section(spec, stage);
    const auto plain_names = names_with_plain_values(spec);
    const auto literal = [&](const std::string& text) { return python_literal(text, plain_names); };

    Strings arguments{literal(spec.core_package)};
    if (stage == Stage::bindings)
        arguments = {literal(spec.bindings_package), "core=" + arguments[0]};
    const Node& configured_by = spec.shares_tree ? spec.root["core"] : own;
    if (const Node* folder =
            (configured_by.find("source_dir") ? configured_by : shared).find("source_dir"))
        arguments.push_back("source_dir=" + literal(folder->text));
    const bool wheel = builds_wheel(spec, stage);
    const std::string type =
        std::string(wheel ? "Wheel" : "") + (stage == Stage::core ? "Core" : "Bindings");

    std::vector<Items> lines{
        yaml::strings({
                          R"(import os, sys; sys.path[0] = os.environ["RECIPE_DIR"])",
                          std::string("from megabuild_stage") + (wheel ? ".wheel_stages" : "") +
                              " import " + type,
                          "stage = " + type + "(" + join(arguments, ", ") + ")",
                      })
            .items};
    lines.push_back(gpu_choice(spec));
    lines.push_back(replace_leaves(spec.root["presets"], [&](const Node& name) {
        return Items{yaml::string("stage.preset(" + literal(name.text) + ")", name.position)};
    }));
    const std::vector<std::pair<std::string, std::string>> method_by_key{
        {"drop_flags", "drop_flags"}, {"env", "env"},        {"patches", "patch"},
        {"before", "before"},         {"defines", "define"}, {"targets", "target"},
        {"component", "component"},   {"files", "files"},    {"after", "after"},
        {"recompile", "recompile"}};
    for (const auto& [key, method] : method_by_key) {
        const auto call = [&](const Node& item) {
            const Node& value = item.is_map() ? item.entries[0].value : item;
            const std::string name = item.is_map() ? literal(item.entries[0].key) + ", " : "";
            return Items{yaml::string("stage." + method + "(" + name + literal(value.text) + ")",
                                      value.position)};
        };
        // What these commands did to the source is in the core's tree.
        if (key != "before" || stage == Stage::core || !spec.shares_tree)
            lines.push_back(replace_leaves(shared[key], call));
        lines.push_back(replace_leaves(own[key], call));
    }
    lines.push_back({yaml::string("stage.run()")});
    return yaml::map({{"interpreter", yaml::string("python")},
                      {"env", environment(spec, stage, overrides)},
                      {"content", yaml::sequence(concatenated(lines))}});
}

} // namespace megabuild::spec
