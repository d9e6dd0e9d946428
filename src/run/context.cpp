#include "run/context.hpp"

#include "place/variables.hpp"

namespace megabuild::run {

Context::Context(Workspace& folders, Settings chosen, const Path& sccache)
    : workspace(folders), settings(std::move(chosen)), journal(folders.journal()),
      digests(folders.root / "digests"), channel(folders, journal, digests),
      jobserver(private_folder.path() / "jobs", settings.jobs),
      compiler_cache(sccache, folders, private_folder.path()) {}

std::map<std::string, std::string> Context::compile_environment(const Path& temp) const {
    auto variables = compiler_cache.client_environment();
    variables.merge(place::temp_variables(temp));
    variables["CONDA_BLD_PATH"] = workspace.root.parent_path().string();
    variables["CPU_COUNT"] = std::to_string(settings.jobs);
    variables["MAKEFLAGS"] = jobserver.makeflags();
    if (settings.links > 0) {
        variables["MEGABUILD_LINKS"] = std::to_string(settings.links);
        variables["MEGABUILD_LINK_SLOTS"] = link_slots_file().string();
    }
    return variables;
}

void Context::save_digests() const {
    Strings in_use;
    for (const auto& [job, tree] : journal.trees)
        for (const auto& [part, digest] : tree.inputs) in_use.push_back(digest);
    digests.save(in_use);
}

} // namespace megabuild::run
