#pragma once

#include "engine/engine.hpp"

namespace megabuild::engine {

/// The engine for `recipe.yaml`. It builds one output at a time.
std::unique_ptr<Engine> open_rattler(const Setup& setup, const plan::Job& job);

} // namespace megabuild::engine
