#pragma once

#include "place/options.hpp"
#include "spec/spec.hpp"

/// Describes a feedstock to `place/`, which knows nothing of specs and recipes.
namespace megabuild::project {

/// What placement needs to know of a feedstock. `spec` is absent for a hand-written recipe.
place::Subject placing_subject(const Path& folder, const std::optional<spec::Spec>& spec);

} // namespace megabuild::project
