#pragma once

#include <optional>
#include <string_view>

/// Tells from a stage's log what the engine and its script are busy with.
namespace megabuild::engine {

/// `script` is whatever a script does that is none of the others.
enum class Phase { copy, solve, install, script, configure, compile, package, test };

std::string_view phase_name(Phase phase);

/// Ninja's count of the steps that it has finished.
struct Steps {
    long long done = 0, total = 0;
};

std::optional<Steps> steps_in(std::string_view line);
/// Nothing if the line leaves the phase as it was.
std::optional<Phase> phase_begun_by(std::string_view line);

} // namespace megabuild::engine
