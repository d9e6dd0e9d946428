#pragma once

#include "cli/commands.hpp"
#include "project/project.hpp"
#include "run/emulation.hpp"

namespace megabuild::cli {

/// Keeps in `selected` the jobs that this machine builds: its own platform's, and those that Linux
/// can cross-build if the user named their platform or job. For win-64 that puts MinGW in the place
/// of MSVC, in the project's spec and in both lists. Throws InputError if no job is left.
void keep_buildable(project::Project& project, std::vector<plan::Job>& all,
                    std::vector<plan::Job>& selected, const BuildOptions& options);

/// An emulator for each other platform among the jobs. QEMU is installed if need be. Throws
/// InputError without Wine.
std::vector<run::Emulator> emulators_for(const std::vector<plan::Job>& jobs);

} // namespace megabuild::cli
