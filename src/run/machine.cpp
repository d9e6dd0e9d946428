#include "run/machine.hpp"

#include "engine/tools.hpp"

namespace megabuild::run {

Machine::Machine(place::Allowance allowed, const state::Store& store, const Path& private_folder)
    : allowance(allowed), jobserver(private_folder / "jobs", allowance.jobs),
      compiler_cache(engine::required_program("sccache"), store, private_folder),
      link_slots_file(private_folder / "link-slots"), root_(store.workspace.root) {}

std::map<std::string, std::string> Machine::run_variables(const CompilerCache& cache,
                                                          const Path& temp) const {
    auto variables = cache.client_environment();
    variables.merge(place::temp_variables(temp));
    variables["MAKEFLAGS"] = jobserver.makeflags();
    if (allowance.links > 0) {
        variables["MEGABUILD_LINKS"] = std::to_string(allowance.links);
        variables["MEGABUILD_LINK_SLOTS"] = link_slots_file.string();
    }
    return variables;
}

std::map<std::string, std::string> Machine::compile_environment(const CompilerCache& cache,
                                                                const Path& temp) const {
    auto variables = run_variables(cache, temp);
    variables["CONDA_BLD_PATH"] = root_.parent_path().string();
    variables["CPU_COUNT"] = std::to_string(allowance.jobs);
    // A source with no repository of its own must not find one that holds the build folder.
    variables["GIT_CEILING_DIRECTORIES"] = root_.string();
    return variables;
}

} // namespace megabuild::run
