#pragma once

#include "graph/graph.hpp"

/// `build --stage` runs one phase of a job, so that CI can spread the job over several machines.
namespace megabuild::graph {

/// What `build --stage` takes.
inline const Strings stage_choices{"core", "bindings", "build", "test", "verify"};

/// Where a stage stands to the phases that a run was asked for.
enum class Turn {
    /// It has to be finished already.
    earlier,
    now,
    later,
};

/// An empty choice stands for every phase.
Turn turn_of(const Stage& stage, const std::string& choice);
/// Whether a run of this choice ends with the tests, and so with packages in the channel.
bool reaches_tests(const std::string& choice);
/// Throws InputError for a phase that a hand-written recipe does not have.
void check_choice_for_recipe(const std::string& choice);

} // namespace megabuild::graph
