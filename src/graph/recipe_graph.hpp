#pragma once

#include "graph/graph.hpp"

namespace megabuild::graph {

/// The stages of one job of a hand-written recipe: a build and a test for each output, in the order
/// of what they need of one another. Outputs whose files the engine cannot name yet are built
/// together in one stage. `rendered` is the engine's view of `whole`, and `selected` is that job
/// with the variants that this run wants. Throws InputError for a cycle.
Graph recipe_graph(const plan::Job& whole, const plan::Job& selected,
                   const std::vector<engine::Output>& rendered);

} // namespace megabuild::graph
