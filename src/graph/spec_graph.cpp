#include "graph/spec_graph.hpp"

#include "graph/siblings.hpp"
#include "spec/generated.hpp"

namespace megabuild::graph {
namespace {

using spec::Role;

StageKind kind_of(Role role) {
    switch (role) {
    case Role::core: return StageKind::core;
    case Role::bindings: return StageKind::bindings;
    case Role::metapackage: return StageKind::metapackage;
    case Role::suite: return StageKind::suite;
    case Role::cut:
    case Role::built:
    case Role::bundle: break;
    }
    return StageKind::package;
}

/// The values of the axes that do not split jobs, by variant key.
Variant values_within_job(const spec::Spec& spec, const recipe::Output& planned) {
    Variant values;
    for (const auto& axis : spec.matrix.axes)
        if (!axis.per_core && planned.variant.contains(axis.key))
            values[axis.key] = planned.variant.at(axis.key);
    return values;
}

const engine::Output& rendered_twin(const std::vector<engine::Output>& rendered,
                                    const std::string& name, const Variant& values) {
    for (const auto& output : rendered) {
        const auto has_it = [&](const auto& value) {
            const auto found = output.variant.find(value.first);
            return found != output.variant.end() && same_value(found->second, value.second);
        };
        if (output.name == name && std::ranges::all_of(values, has_it) &&
            output.variant.contains("python") == values.contains("python"))
            return output;
    }
    throw Failure("the engine finds no output " + name + " for " + variant::describe(values));
}

/// "bindings 3.12", with the value of each other axis that splits no jobs.
std::string stage_name(const spec::Spec& spec, StageKind kind, const recipe::Output& planned) {
    std::string name = kind == StageKind::package ? planned.name : std::string(kind_name(kind));
    // These would be taken for the stages of the same names.
    if (kind == StageKind::package &&
        has_item(split_words("core bindings metapackage suite"), name))
        name = "package " + name;
    if (spec.package_of(planned).is_abi3) name += " abi3";
    const auto combination = spec::combination_of(spec, planned);
    for (const auto& axis : spec.matrix.axes)
        if (!axis.per_core && combination.contains(axis.name) &&
            (!axis.is_own() || axis.values.size() > 1))
            name += " " + (axis.is_own() ? axis.name + "=" : "") + combination.at(axis.name);
    return name;
}

Index place_of(const spec::Spec& spec, const spec::Package& package) {
    return static_cast<Index>(&package - spec.packages.data());
}

/// The package of a build, and all that the engine has to find beside it to work out its pins.
Indexes packages_for(const spec::Spec& spec, const std::vector<engine::Output>& rendered,
                     const spec::Package& own) {
    Indexes places{place_of(spec, own)};
    if (places[0] != 0) places.push_back(0);
    const auto package_of = [&](const engine::Output& output) {
        return place_of(spec, spec.package_named(output.name, output.variant.contains("python")));
    };
    for (std::size_t next = 0; next < places.size(); ++next)
        for (const auto& user : rendered)
            for (const auto& pinned : rendered)
                if (has_item(user.needs.pinned, pinned.name) && pinned.name != user.name &&
                    package_of(user) == places[next] && !has_item(places, package_of(pinned)))
                    places.push_back(package_of(pinned));
    return places;
}

/// Adds a test that runs only once the packages that it installs have passed their own. Of a
/// package with several builds that would fit, any one will do.
void add_spec_test(Graph& graph, Index subject, const Indexes& installed) {
    const Variant own = graph.stages[subject].variant;
    const auto is_one_of_several = [&](Index build) {
        return std::ranges::any_of(graph.stages[build].variant,
                                   [&](const auto& value) { return !own.contains(value.first); });
    };
    Indexes certain;
    std::ranges::copy_if(installed, std::back_inserter(certain), std::not_fn(is_one_of_several));
    const Index added = add_test(graph, subject, certain);
    Stage& test = graph.stages[added];
    for (const Index build : installed) {
        const auto its_test = std::ranges::find_if(graph.stages, [&](const Stage& other) {
            return other.kind == StageKind::test && other.subject == build;
        });
        // Packages that need each other to run cannot both be tested second.
        const Index before = its_test == graph.stages.end()
                                 ? build
                                 : static_cast<Index>(its_test - graph.stages.begin());
        if (is_one_of_several(build)) {
            test.needs_one_of.push_back(before);
            test.may_use.push_back(build);
        } else if (build != subject && before != build) {
            test.needs.push_back(before);
        }
    }
}

Stage build_of(const spec::Spec& spec, const recipe::Output& planned,
               const std::vector<engine::Output>& rendered) {
    const spec::Package& package = spec.package_of(planned);
    Stage build{.kind = kind_of(package.role), .variant = values_within_job(spec, planned)};
    build.key = build_key(planned.name, variant::describe(build.variant));
    build.id.name = stage_name(spec, build.kind, planned);
    build.output = rendered_twin(rendered, planned.name, build.variant);
    build.spec_packages = packages_for(spec, rendered, package);
    build.follows_python = build.variant.contains("python");
    if (package.is_built_later() && package.noarch.empty() && spec.has_tree() &&
        (package.in_tree || spec.has_core_package()))
        build.pinned_to_tree = spec.tree_name();
    return build;
}

/// With `core: false`, the tree is still compiled by a stage of its own, which CI can hand over.
Stage tree_maker(const spec::Spec& spec, const std::vector<engine::Output>& rendered) {
    return {.id = {.name = "core"},
            .kind = StageKind::core,
            .key = build_key(spec.tree_maker_name(), ""),
            .output = rendered_twin(rendered, spec.tree_maker_name(), {}),
            .spec_packages = {0},
            .keeps_tree_only = true};
}

} // namespace

Graph spec_graph(const spec::Spec& spec, const plan::Job& selected,
                 const std::vector<engine::Output>& rendered, bool with_slow_tests) {
    Graph graph = empty_graph(spec.job_name(spec::combination_of(spec, selected)), rendered);
    std::vector<Stage> builds;
    std::vector<engine::Output> outputs;
    std::map<std::string, Position> places;
    for (const auto& planned : selected.outputs) {
        if (spec.package_of(planned).role == Role::suite && !with_slow_tests) continue;
        outputs.push_back(builds.emplace_back(build_of(spec, planned, rendered)).output);
        places[planned.name] = spec.package_of(planned).position;
    }
    const auto has_tree = [](const engine::Output& output) { return !output.tree.empty(); };
    if (!spec.has_core_package() && std::ranges::any_of(outputs, has_tree))
        add_build(graph, tree_maker(spec, rendered));

    const auto add_build_of = [&](Index output, const Indexes& uses) {
        Stage& build = builds[output];
        build.uses = uses;
        for (const Index used : uses) build.follows_python |= graph.stages[used].follows_python;
        return add_build(graph, std::move(build));
    };
    Siblings(outputs, places)
        .add_stages(add_build_of, std::bind_front(add_spec_test, std::ref(graph)));
    return graph;
}

spec::Overrides overrides_for(const Stage& stage, const engine::Solve& tree_packages) {
    spec::Overrides overrides{.only = stage.spec_packages, .has_tree_maker = stage.keeps_tree_only};
    for (const auto& [environment, packages] : tree_packages) {
        for (const auto& [name, package] : packages) {
            (environment == "build" ? overrides.build_pins : overrides.host_pins)
                .push_back(name + " ==" + package.version + " " + package.build);
            if (!has_item(stage.output.needs.build, name)) overrides.indirect_pins.push_back(name);
        }
    }
    return overrides;
}

} // namespace megabuild::graph
