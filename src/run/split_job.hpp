#pragma once

#include "run/context.hpp"
#include "run/stage.hpp"
#include "spec/generated.hpp"

namespace megabuild::run {

/// Adds the stages of one job of a spec: the core, each selected package, and a test of each.
/// Those that have nothing to do are marked as up to date. It changes no file of the workspace.
void plan_split_job(Stages& stages, const spec::Spec& spec, const plan::Job& job,
                    const std::vector<recipe::Output>& selected, Context& context,
                    const Path& engine_program);

/// Removes the trees that the journal does not know, such as one that a killed build left half
/// written.
void remove_stray_trees(const Context& context);

/// Throws InputError if the engine refuses the job's recipe. It writes nothing.
void check_with_engine(const spec::Spec& spec, const plan::Job& job, Context& context,
                       const Path& engine_program);

} // namespace megabuild::run
