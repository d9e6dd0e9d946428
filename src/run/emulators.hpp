#pragma once

#include "engine/shell_hooks.hpp"

namespace megabuild::run {

/// An emulator for each other platform among the jobs. QEMU is installed if need be. Throws
/// InputError without Wine.
std::vector<engine::Emulator> emulators_for(const std::vector<plan::Job>& jobs,
                                            const engine::Program& usual);

} // namespace megabuild::run
