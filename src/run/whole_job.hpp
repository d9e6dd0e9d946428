#pragma once

#include "plan/feedstock.hpp"
#include "run/context.hpp"
#include "run/stage.hpp"

namespace megabuild::run {

/// Adds the one stage in which an engine builds and tests a job of a hand-written recipe. It
/// changes no file. With `tests_apart` the engine only builds, and a job that is already built gets
/// a test stage for each package.
void plan_whole_job(Stages& stages, const plan::ForgeSettings& settings, const plan::Job& job,
                    Context& context, const Path& engine_program, bool tests_apart);

} // namespace megabuild::run
