#pragma once

#include "engine/engine.hpp"
#include "state/inputs.hpp"

namespace megabuild::run {

/// An engine trusts what it once fetched, even for a branch that has moved. This removes from its
/// cache whatever may not be these sources as they were fingerprinted. `notes` is a file in which
/// to remember what the cache was filled with.
void drop_outdated_sources(const std::vector<engine::Source>& sources, state::Inputs& inputs,
                           const engine::Engine& engine, const Path& notes);

} // namespace megabuild::run
