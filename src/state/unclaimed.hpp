#pragma once

#include "graph/graph.hpp"
#include "state/store.hpp"

namespace megabuild::state {

/// The files that a job's stages installed and that none of its packages holds, by path from the
/// prefix. Empty until each of its packages is built for some variant, since any may claim one.
Strings unclaimed_files(const graph::Graph& graph, const Store& store);

} // namespace megabuild::state
