#pragma once

#include "engine/engine.hpp"

namespace megabuild::engine {

/// The engine for `meta.yaml`. It knows a package's name only after a solve, and builds all outputs
/// of a job in one command.
std::unique_ptr<Engine> open_conda_build(const Setup& setup, const plan::Job& job);

} // namespace megabuild::engine
