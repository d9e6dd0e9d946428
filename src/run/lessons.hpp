#pragma once

#include "run/machine.hpp"
#include "run/task.hpp"

namespace megabuild::run {

/// What a run found out about the room and the memory that its project needs.
place::Lessons lessons_from(const Tasks& tasks, const state::Store& store, const Machine& machine);

} // namespace megabuild::run
