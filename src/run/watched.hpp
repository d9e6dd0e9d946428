#pragma once

#include "engine/output.hpp"

/// Which of the packages in a stage's environments call for a rebuild when they change.
namespace megabuild::run {

using NamesByEnvironment = std::map<std::string, Strings>;

/// The part of a solve that has these names.
engine::Solve packages_named(const engine::Solve& solve, const NamesByEnvironment& names);

/// For a script that tells which packages it read: those, and the ones that the recipe asks for,
/// with all that these depend on.
engine::Environments keep_used(engine::Environments environments, const NamesByEnvironment& used,
                               const Strings& asked_for);

/// The environments without these packages.
engine::Environments leave_out(engine::Environments environments, const Strings& names);

} // namespace megabuild::run
