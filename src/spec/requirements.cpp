#include "spec/requirements.hpp"

#include "base/embedded.hpp"
#include "base/yaml_writer.hpp"
#include "recipe/conda_functions.hpp"
#include "spec/build_string.hpp"
#include "spec/expressions.hpp"
#include "spec/siblings.hpp"

namespace megabuild::spec {
namespace {

using yaml::Node;
using yaml::sequence;

const std::string script_runner = "python >=3.10";

Items specs(const Strings& texts) {
    return yaml::strings(texts).items;
}

std::string pin(const std::string& package, const std::string& how) {
    return "${{ pin_subpackage(" +
           (has_text(package, "${{") ? as_expression(package) : yaml::double_quoted(package)) +
           ", " + how + ") }}";
}

/// What the values of the axes bring, and the named presets.
Items from_presets(const Spec& spec, const std::string& kind) {
    std::vector<Items> parts;
    for (const auto& axis : spec.matrix.axes) {
        std::vector<std::pair<Strings, Node>> groups;
        for (const auto& value : axis.values) {
            const Node list = sequence(items_of(value.preset["requirements"][kind]));
            const auto same =
                std::ranges::find(groups, yaml::write(list).text,
                                  [](const auto& group) { return yaml::write(group.second).text; });
            (same == groups.end() ? groups.emplace_back(Strings(), list) : *same)
                .first.push_back(value.name);
        }
        for (const auto& [names, list] : groups)
            parts.push_back(groups.size() == 1 ? list.items
                                               : only_if(membership(axis.name, names), list.items));
    }
    const Node named = yaml::parse(std::string(embedded_files().at("variants/presets.yaml")),
                                   "variants/presets.yaml");
    parts.push_back(replace_leaves(spec.presets, [&](const Node& name) {
        return named[name.text]["requirements"][kind].items;
    }));
    return concatenated(parts);
}

/// The list with a pin in place of each sibling's bare name.
Items with_pins(const Spec& spec, const Package& package, const Items& items, Sibling::List list) {
    return replace_leaves(items, [&](const Node& item) {
        for (const auto& link : package.siblings) {
            if (link.list != list || link.form != Sibling::Form::bare ||
                link.requirement.text != item.text)
                continue;
            const Package& sibling = spec.packages[link.package];
            // An exact constraint would have the engine build the sibling first.
            const bool is_exact =
                list != Sibling::List::constraints && can_pin_exactly(spec, package, sibling);
            return Items{yaml::string(is_exact ? pin(item.text, "exact=True")
                                               : matching_builds(spec, package, sibling, item.text),
                                      item.position)};
        }
        return Items{item};
    });
}

/// What the presets bring, for a package that holds compiled code.
Items from_presets(const Spec& spec, const Package& package, const std::string& kind) {
    return package.system && package.noarch.empty() ? from_presets(spec, kind) : Items();
}

Items build_requirements(const Spec& spec, const Package& package) {
    return concatenated(
        {from_presets(spec, package, "build"),
         with_pins(spec, package, package.requirements.build, Sibling::List::environment)});
}

Items host_requirements(const Spec& spec, const Package& package) {
    return concatenated(
        {from_presets(spec, package, "host"),
         specs(package.system ? package.system->host_tools : Strings()),
         with_pins(spec, package, package.requirements.host, Sibling::List::environment)});
}

/// All builds of a noarch package lie in one folder, where only this tells those of systems apart.
Items own_system(const Spec& spec, const Package& package) {
    const auto names_system = [](const Node& item) {
        return has_item(Strings{"__unix", "__linux", "__osx", "__win"},
                        recipe::package_name(item.text));
    };
    if (package.noarch.empty() || !has_item(package.axes, "platform") ||
        spec.matrix.platforms().size() == 1 ||
        std::ranges::any_of(leaves_of(package.requirements.run), names_system))
        return {};
    return specs({R"(__${{ platform | split("-") | first }})"});
}

Items run_requirements(const Spec& spec, const Package& package) {
    return concatenated({from_presets(spec, package, "run"), own_system(spec, package),
                         with_pins(spec, package, package.requirements.run, Sibling::List::run)});
}

/// The requirement on the C library. An axis value that needs another version names it here, since
/// a variant key for it could not join conda-forge's zip group.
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

bool has_in_host(const Package& package, const std::string& name) {
    return std::ranges::any_of(leaves_of(package.requirements.host), [&](const Node& item) {
        return recipe::package_name(item.text) == name;
    });
}

Items toolchain(const Spec& spec, const Package& package) {
    const Items compilers = replace_leaves(spec.compilers, [](const Node& name) {
        return specs({"${{ compiler(\"" + name.text + "\") }}"});
    });
    const bool is_pure_python = !package.noarch.empty() && package.system->makes_distribution;
    Strings tools = is_pure_python ? Strings() : package.system->build_tools;
    if (!leaves_of(package.steps.patches).empty())
        tools.emplace_back(spec.uses_mingw ? "patch" : R"(${{ "m2-patch" if win else "patch" }})");
    if (!package.noarch.empty()) return specs(tools);
    // meson-python runs these, and its package does not bring them.
    const Items for_backend =
        has_in_host(package, "meson-python")
            ? concatenated({specs({"pkg-config"}), only_if("linux", specs({"patchelf"}))})
            : Items();
    return concatenated({compilers, c_library(spec), specs(tools), for_backend});
}

/// The oldest Python of the matrix, whatever their order, for a core that needs one to be built.
std::string python_for_core(const Spec& spec) {
    const Axis* axis = spec.matrix.find("python");
    if (!axis) return "python 3.*";
    return "python " + oldest_python(*axis).value;
}

/// The list with `replacement` in place of a Python that has no version, which would follow the
/// variant.
Items with_python(const Items& items, const Items& replacement) {
    return replace_leaves(
        items, [&](const Node& item) { return item.text == "python" ? replacement : Items{item}; });
}

Node ignored_run_exports(const Package& package, const Strings& names, const Strings& packages) {
    const Requirements& own = package.requirements;
    return yaml::map(
        {{"by_name", sequence(concatenated({specs(names), own.ignored_names}))},
         {"from_package", sequence(concatenated({specs(packages), own.ignored_packages}))}});
}

/// A package exports its own release series and the core's, unless the spec says otherwise.
Node run_exports(const Spec& spec, const Package& package) {
    if (const auto& own = package.requirements.run_exports)
        return own->is_map() && !is_conditional(*own) ? *own : sequence(items_of(*own));
    if (!package.noarch.empty()) return {};
    const std::string series = "upper_bound=\"x.x\"";
    Strings pins;
    if (package.system) pins.push_back(pin(package.name, series));
    const auto is_core = [](const Sibling& link) {
        return link.package == 0 && link.list == Sibling::List::run;
    };
    if ((package.system || package.role == Role::cut) &&
        std::ranges::any_of(package.siblings, is_core))
        pins.push_back(pin(spec.core().name, series));
    return yaml::strings(pins);
}

/// With metapackages, a GPU build also rules out NAME-cpu, and a CPU build NAME-gpu.
Items run_constraints(const Spec& spec, const Package& package) {
    Strings kinds;
    const bool tells_kind =
        package.noarch.empty() && (package.role == Role::core || package.role == Role::bindings);
    if (spec.find(Role::metapackage) && tells_kind)
        kinds = {spec.metapackage_name(true) + " ==${{ version }}",
                 spec.metapackage_name(false) + " <0.0a0"};
    return concatenated(
        {from_presets(spec, package, "run_constraints"),
         with_pins(spec, package, package.requirements.run_constraints, Sibling::List::constraints),
         specs(kinds)});
}

/// The list with the package's own Python in it, after the exact pins on its siblings.
Items with_own_python(const Items& items, const Strings& python) {
    Items all = concatenated({specs(python), python.empty() ? items : with_python(items, {})});
    std::ranges::stable_partition(all, [](const Node& item) {
        return item.text.starts_with("${{ pin_subpackage(") &&
               item.text.ends_with("exact=True) }}");
    });
    return all;
}

/// A NumPy with no version would follow the variant, and so the Python.
Items with_any_numpy(const Items& items) {
    return replace_leaves(items, [](const Node& item) {
        return item.text == "numpy" ? specs({"numpy *"}) : Items{item};
    });
}

/// The Python of a package's host environment, and the one that it needs to run.
std::pair<Strings, Strings> pythons_of(const Package& package) {
    if (package.role == Role::suite) return {};
    if (package.per_python()) return {{"python"}, {"python"}};
    if (!package.fixed_python) return {};
    const std::string& version = package.fixed_python->name;
    if (package.is_abi3)
        return {{"python " + version + ".*", "python-abi3 " + version + ".*"}, {"python"}};
    return {package.system ? Strings{"python " + version + ".*"} : Strings(),
            {"python >=" + version}};
}

/// What runs the stage script. In a native build that is the host's Python, which is then also what
/// `python` means in a command. In a cross build one of the same version stands in for it.
Items runner_for(const Package& package, const Strings& host_python) {
    if (!package.system && package.role != Role::cut) return {};
    return host_python.empty()
               ? specs({script_runner})
               : only_if("build_platform != target_platform", specs({host_python[0]}));
}

/// pin_compatible only sees an output's own environments. So a package that takes its files from
/// the tree, and calls it, gets the tree's.
bool needs_host_of_tree(const Items& run, const Items& constraints) {
    return mentions(sequence(concatenated({run, constraints})), "pin_compatible");
}

Package with_host_for_pins(const Spec& spec, Package package) {
    Requirements& own = package.requirements;
    if (package.role != Role::cut || !needs_host_of_tree(own.run, own.run_constraints))
        return package;
    const Node staging = staging_requirements(spec);
    const Node& ignored = staging["ignore_run_exports"];
    own.host = concatenated({own.host, items_of(staging["host"])});
    own.ignored_names = concatenated({own.ignored_names, items_of(ignored["by_name"])});
    own.ignored_packages = concatenated({own.ignored_packages, items_of(ignored["from_package"])});
    return package;
}

} // namespace

Node staging_requirements(const Spec& spec) {
    const Package& core = spec.core();
    const Items build = with_python(build_requirements(spec, core), {});
    const Items host =
        with_any_numpy(with_python(host_requirements(spec, core), specs({python_for_core(spec)})));
    Strings of_python{"python", "python_abi", "numpy"};
    // PyTorch exports itself beside libtorch, and the core needs only libtorch.
    if (has_in_host(core, "pytorch")) of_python.emplace_back("pytorch");
    return yaml::map({
        {"build", sequence(concatenated({toolchain(spec, core), specs({script_runner}), build}))},
        {"host", sequence(host)},
        {"ignore_run_exports", ignored_run_exports(core, of_python, {})},
    });
}

Node core_requirements(const Spec& spec) {
    const Package& core = spec.core();
    const Node run = sequence(run_requirements(spec, core));
    Node constraints = sequence(run_constraints(spec, core));
    if (const Package* bindings = spec.find(Role::bindings); spec.find(Role::metapackage))
        constraints.items.push_back(
            yaml::string(matching_builds(spec, core, *bindings, bindings->name)));
    const Node staging =
        needs_host_of_tree(run.items, constraints.items) ? staging_requirements(spec) : Node();
    return yaml::map({
        {"host", staging["host"]},
        {"run", run},
        {"run_constraints", constraints},
        {"run_exports", run_exports(spec, core)},
        {"ignore_run_exports", staging["ignore_run_exports"]},
    });
}

Node package_requirements(const Spec& spec, const Package& written, const Overrides& overrides) {
    const Package package = with_host_for_pins(spec, written);
    const auto [host_python, run_python] = pythons_of(package);
    Items host = host_requirements(spec, package);
    Strings of_python;
    if (!package.per_python()) host = with_any_numpy(host);
    // A package with no Python of its own may be in a tree that was configured with one.
    if (host_python.empty() && has_item(texts_of(leaves_of(host)), "python")) {
        host = with_python(host, specs({python_for_core(spec)}));
        of_python = {"python", "python_abi", "numpy"};
    }
    const Items build = concatenated(
        {package.system ? toolchain(spec, package) : Items(), runner_for(package, host_python),
         with_python(build_requirements(spec, package), {}), specs(overrides.build_pins)});
    return yaml::map({
        {"build", sequence(build)},
        {"host",
         sequence(concatenated({with_own_python(host, host_python), specs(overrides.host_pins)}))},
        {"run", sequence(with_own_python(run_requirements(spec, package), run_python))},
        {"run_constraints", sequence(run_constraints(spec, package))},
        {"run_exports", run_exports(spec, package)},
        {"ignore_run_exports", ignored_run_exports(package, of_python, overrides.indirect_pins)},
    });
}

} // namespace megabuild::spec
