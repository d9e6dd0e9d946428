#pragma once

#include "engine/rattler_output.hpp"
#include "graph/recipe_graph.hpp"

/// The graph of a recipe in `recorded/`, from what rattler-build rendered for it.
inline megabuild::graph::Graph
recorded_graph(const std::string& name, const megabuild::Strings& flavors = {"plain", "rich"}) {
    using namespace megabuild;
    const plan::Job whole{.name = "job", .variants = {{"flavor", {"plain", "rich"}}}};
    const plan::Job selected{.name = "job", .variants = {{"flavor", flavors}}};
    const Path file = Path(__FILE__).parent_path() / "recorded" / (name + ".json");
    return graph::recipe_graph(whole, selected, engine::read_rendering(read_bytes(file)));
}

inline const megabuild::graph::Stage& stage_named(const megabuild::graph::Graph& graph,
                                                  const std::string& name) {
    for (const auto& stage : graph.stages)
        if (stage.id.name == name) return stage;
    throw std::out_of_range("no stage is named " + name);
}
