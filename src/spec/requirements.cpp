#include "spec/requirements.hpp"

#include "base/embedded.hpp"
#include "base/yaml_writer.hpp"
#include "recipe/conda_functions.hpp"
#include "spec/expressions.hpp"
#include "spec/lists.hpp"
#include "spec/stage_script.hpp"

namespace megabuild::spec {
namespace {

using yaml::Node;
using yaml::sequence;

const std::string script_runner = "python >=3.10";

Items specs(const Strings& texts) {
    return yaml::strings(texts).items;
}

std::string pin(const std::string& package, const std::string& how) {
    return "${{ pin_subpackage(\"" + package + "\", " + how + ") }}";
}

/// What the values of the axes bring, and the named presets.
Items from_presets(const Spec& spec, const std::string& kind) {
    std::vector<Items> parts;
    for (const auto& axis : spec.matrix.axes) {
        std::vector<std::pair<Strings, Node>> groups;
        for (const auto& value : axis.values) {
            const Node& list = value.preset["requirements"][kind];
            const auto same =
                std::ranges::find(groups, texts_of(list.items),
                                  [](const auto& group) { return texts_of(group.second.items); });
            (same == groups.end() ? groups.emplace_back(Strings(), list) : *same)
                .first.push_back(value.name);
        }
        for (const auto& [names, list] : groups)
            parts.push_back(groups.size() == 1 ? list.items
                                               : only_if(membership(axis.name, names), list.items));
    }
    const Node named = yaml::parse(std::string(embedded_files().at("variants/presets.yaml")),
                                   "variants/presets.yaml");
    parts.push_back(replace_leaves(spec.root["presets"], [&](const Node& name) {
        return named[name.text]["requirements"][kind].items;
    }));
    return concatenated(parts);
}

/// The sections whose requirements a stage is compiled with. A copy of the core's tree needs all
/// that it did.
std::vector<const Node*> compiled_with(const Spec& spec, Stage stage) {
    std::vector<const Node*> sections{&spec.root};
    if (stage == Stage::core || spec.shares_tree) sections.push_back(&spec.root["core"]);
    if (stage == Stage::bindings) sections.push_back(&spec.root["bindings"]);
    return sections;
}

Items compile_requirements(const Spec& spec, Stage stage, const std::string& kind) {
    std::vector<Items> parts{from_presets(spec, kind)};
    if (kind == "host" && builds_wheel(spec, stage)) parts.push_back(specs({"python", "pip"}));
    for (const Node* from : compiled_with(spec, stage))
        parts.push_back(items_of((*from)["requirements"][kind]));
    return concatenated(parts);
}

Items run_requirements(const Spec& spec, Stage stage, const std::string& kind) {
    return concatenated({from_presets(spec, kind), items_of(spec.root["requirements"][kind]),
                         items_of(section(spec, stage)["requirements"][kind])});
}

/// A value that needs another C library names it here, as conda-forge's zip group has no room for
/// its key.
Items c_library(const Spec& spec) {
    Node library = yaml::string(R"(${{ stdlib("c") }})");
    for (const auto& axis : spec.matrix.axes)
        for (const auto& value : axis.values)
            if (const Node* version = value.preset.find("sysroot"))
                library = yaml::map(
                    {{"if", yaml::string(axis.name + " == " + yaml::double_quoted(value.name))},
                     {"then",
                      yaml::string("sysroot_${{ target_platform }} " + version->text + ".*")},
                     {"else", library}});
    return {library};
}

Items toolchain(const Spec& spec, Stage stage) {
    const Node& languages = spec.root["build"]["languages"];
    const Items compilers = replace_leaves(
        leaves_of(languages).empty() ? yaml::strings(spec.languages()) : languages,
        [](const Node& name) { return specs({"${{ compiler(\"" + name.text + "\") }}"}); });
    const bool patches = !leaves_of(section(spec, stage)["patches"]).empty();
    const std::string patch =
        spec.uses_mingw ? "patch" : R"(${{ "m2-patch" if win else "patch" }})";
    // Ninja joins a jobserver from 1.13.
    return concatenated({compilers, c_library(spec), specs({"cmake", "ninja >=1.13"}),
                         specs(patches ? Strings{patch} : Strings())});
}

/// The oldest Python of the matrix, whatever their order, for a core that needs one to be built.
std::string python_for_core(const Spec& spec) {
    const Axis* axis = spec.matrix.find("python");
    if (!axis) return "python 3.*";
    return "python " + oldest_python(*axis).value;
}

/// The list with `replacement` in place of a Python that has no version, which would follow the
/// variant.
Items with_python(Items items, const Items& replacement) {
    return replace_leaves(sequence(std::move(items)), [&](const Node& item) {
        return item.text == "python" ? replacement : Items{item};
    });
}

Node ignored_run_exports(const Spec& spec, Stage stage, const Strings& names,
                         const Strings& packages) {
    std::vector<Items> by_name{specs(names)}, from_package{specs(packages)};
    for (const Node* from : compiled_with(spec, stage)) {
        by_name.push_back(items_of((*from)["requirements"]["ignore_run_exports"]["by_name"]));
        from_package.push_back(
            items_of((*from)["requirements"]["ignore_run_exports"]["from_package"]));
    }
    return yaml::map({{"by_name", sequence(concatenated(by_name))},
                      {"from_package", sequence(concatenated(from_package))}});
}

Node run_exports(const Spec& spec, Stage stage, const Strings& packages) {
    if (const Node* own = section(spec, stage)["requirements"].find("run_exports"))
        return own->is_map() && !is_conditional(*own) ? *own : sequence(items_of(*own));
    Strings pins;
    for (const auto& package : packages) pins.push_back(pin(package, "upper_bound=\"x.x\""));
    return yaml::strings(pins);
}

/// Keeps a build and the metapackage of the other kind out of one environment.
Items apart_from_other_kind(const Spec& spec) {
    if (!spec.metapackages) return {};
    return specs({metapackage_name(spec, true) + " ==${{ version }}",
                  metapackage_name(spec, false) + " <0.0a0"});
}

std::string bindings_of_this_job(const Spec& spec, const std::string& tags) {
    return spec.bindings_package + " ==${{ version }} " + flavor_prefix(spec) + tags +
           "*_${{ build_number }}";
}

} // namespace

std::string flavor_prefix(const Spec& spec) {
    const std::string name =
        replace_all(spec.job_name(spec.matrix.combinations[0]), "win-64_mingw", "win-64");
    return std::string(spec.uses_mingw ? R"(${{ "mingw_" if platform == "win-64" else "" }})"
                                       : "") +
           (name == spec.matrix.platforms()[0] ? "" : "${{ flavor }}_");
}

std::string metapackage_name(const Spec& spec, bool own_kind) {
    const std::string condition = spec.gpu_condition(), with = own_kind ? "gpu" : "cpu",
                      without = own_kind ? "cpu" : "gpu";
    if (condition.empty()) return spec.bindings_package + "-" + without;
    return spec.bindings_package + "-${{ \"" + with + "\" if " + condition + " else \"" + without +
           "\" }}";
}

Node staging_requirements(const Spec& spec) {
    const Items build = with_python(compile_requirements(spec, Stage::core, "build"), {});
    // A NumPy with no version would follow the variant too.
    const Items host = replace_leaves(
        sequence(with_python(compile_requirements(spec, Stage::core, "host"),
                             specs({python_for_core(spec)}))),
        [](const Node& item) { return item.text == "numpy" ? specs({"numpy *"}) : Items{item}; });
    Strings of_python{"python", "python_abi", "numpy"};
    // It exports itself beside libtorch.
    if (std::ranges::any_of(leaves_of(sequence(host)), [](const Node& item) {
            return recipe::package_name(item.text) == "pytorch";
        }))
        of_python.emplace_back("pytorch");
    return yaml::map({
        {"build",
         sequence(concatenated({toolchain(spec, Stage::core), specs({script_runner}), build}))},
        {"host", sequence(host)},
        {"ignore_run_exports", ignored_run_exports(spec, Stage::core, of_python, {})},
    });
}

Node core_requirements(const Spec& spec) {
    const Node run = sequence(run_requirements(spec, Stage::core, "run"));
    const Items own_bindings =
        specs(spec.metapackages ? Strings{bindings_of_this_job(spec, "py")} : Strings());
    const Node constraints =
        sequence(concatenated({run_requirements(spec, Stage::core, "run_constraints"),
                               apart_from_other_kind(spec), own_bindings}));
    // pin_compatible only sees an output's own environments.
    const bool needs_host =
        has_text(yaml::write(sequence({run, constraints})).text, "pin_compatible");
    const Node staging = needs_host ? staging_requirements(spec) : Node();
    return yaml::map({
        {"host", staging["host"]},
        {"run", run},
        {"run_constraints", constraints},
        {"run_exports", run_exports(spec, Stage::core, {spec.core_package})},
        {"ignore_run_exports", staging["ignore_run_exports"]},
    });
}

Node bindings_requirements(const Spec& spec, const Overrides& overrides) {
    const Items core_and_python = specs({pin(spec.core_package, "exact=True"), "python"});
    const auto compile = [&](const std::string& kind) {
        return with_python(compile_requirements(spec, Stage::bindings, kind), {});
    };
    // In a native build the host's Python runs the stage, and is then also what `python` means in a
    // command. In a cross build one of the same version stands in for it.
    const Items runner = only_if("build_platform != target_platform", specs({"python"}));
    return yaml::map({
        {"build", sequence(concatenated({toolchain(spec, Stage::bindings), runner, compile("build"),
                                         specs(overrides.build_pins)}))},
        {"host",
         sequence(concatenated({core_and_python, compile("host"), specs(overrides.host_pins)}))},
        {"run",
         sequence(concatenated(
             {core_and_python, with_python(run_requirements(spec, Stage::bindings, "run"), {})}))},
        {"run_constraints",
         sequence(concatenated({run_requirements(spec, Stage::bindings, "run_constraints"),
                                apart_from_other_kind(spec)}))},
        {"run_exports",
         run_exports(spec, Stage::bindings, {spec.bindings_package, spec.core_package})},
        {"ignore_run_exports",
         ignored_run_exports(spec, Stage::bindings, {}, overrides.indirect_pins)},
    });
}

Node selecting_requirements(const Spec& spec, const std::string& tags) {
    return yaml::map({{"run", yaml::strings({pin(spec.core_package, "exact=True"),
                                             bindings_of_this_job(spec, tags)})}});
}

} // namespace megabuild::spec
