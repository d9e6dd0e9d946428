#include "graph/spec_graph.hpp"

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
    }
    return StageKind::core;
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
        if (output.name == name && std::ranges::all_of(values, has_it)) return output;
    }
    throw Failure("the engine finds no output " + name + " for " + variant::describe(values));
}

/// "bindings 3.12", with the value of each other axis that only the bindings read.
std::string stage_name(const spec::Spec& spec, StageKind kind, const recipe::Output& planned) {
    std::string name(kind_name(kind));
    const auto combination = spec::combination_of(spec, planned);
    for (const auto& axis : spec.matrix.axes)
        if (!axis.per_core && combination.contains(axis.name) &&
            (!axis.is_own() || axis.values.size() > 1))
            name += " " + (axis.is_own() ? axis.name + "=" : "") + combination.at(axis.name);
    return name;
}

/// A test runs only once the packages that it installs have passed their own.
void connect_test(Graph& graph, Index test_index) {
    Stage& test = graph.stages[test_index];
    const Stage& build = graph.stages[test.subject];
    for (Index index = 0; index < test_index; ++index) {
        if (graph.stages[index].kind != StageKind::test) continue;
        const Index subject = graph.stages[index].subject;
        const Stage& other = graph.stages[subject];
        const bool is_bindings = other.kind == StageKind::bindings;
        if (other.kind == StageKind::core ||
            (is_bindings && build.kind == StageKind::suite && other.variant == build.variant)) {
            test.needs.push_back(index);
            test.uses.push_back(subject);
        } else if (is_bindings && build.kind == StageKind::metapackage) {
            test.needs_one_of.push_back(index);
            test.may_use.push_back(subject);
        }
    }
}

} // namespace

Graph spec_graph(const spec::Spec& spec, const plan::Job& selected,
                 const std::vector<engine::Output>& rendered, bool with_slow_tests) {
    constexpr Index core = 0;
    Graph graph =
        empty_graph(spec.job_name(spec::combination_of(spec, selected.outputs.front())), rendered);
    for (const auto& planned : selected.outputs) {
        const Role role = spec.package_named(planned.name).role;
        if (role == Role::suite && !with_slow_tests) continue;
        Stage build{
            .kind = kind_of(role), .variant = values_within_job(spec, planned), .role = role};
        build.key = build_key(planned.name, variant::describe(build.variant));
        build.id.name = stage_name(spec, build.kind, planned);
        build.output = rendered_twin(rendered, planned.name, build.variant);
        if (role != Role::core) build.uses = {core};
        if (role == Role::bindings) build.pinned_to_tree = graph.stages[core].output.tree;
        connect_test(graph, add_test(graph, add_build(graph, std::move(build)), {}));
    }
    return graph;
}

spec::Overrides overrides_for(const Stage& stage, const engine::Solve& tree_packages) {
    spec::Overrides overrides{.only = stage.role};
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
