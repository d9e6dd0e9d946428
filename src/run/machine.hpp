#pragma once

#include "engine/shell_hooks.hpp"
#include "os/jobserver.hpp"
#include "place/placing.hpp"
#include "run/compiler_cache.hpp"

namespace megabuild::run {

/// The parts of this machine that a run's stages share.
struct Machine {
    /// `private_folder` takes the sockets and pipes. Nothing starts yet.
    Machine(place::Allowance allowed, const state::Store& store, const Path& private_folder);

    /// What leads a compile to a cache server, its temp folder and this run's job slots.
    std::map<std::string, std::string> run_variables(const CompilerCache& cache,
                                                     const Path& temp) const;
    /// All that has to reach the compilers of a generated recipe through the engine's isolation.
    std::map<std::string, std::string> compile_environment(const CompilerCache& cache,
                                                           const Path& temp) const;

    /// Its job count is lowered when a compiler is killed for memory.
    place::Allowance allowance;
    os::Jobserver jobserver;
    /// The main lane's.
    CompilerCache compiler_cache;
    /// Tells a link how many job slots to take.
    const Path link_slots_file;
    /// For the tests of cross builds.
    std::vector<engine::Emulator> emulators;

private:
    const Path root_;
};

} // namespace megabuild::run
