#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "init/first_spec.hpp"
#include "project/project.hpp"
#include "spec/json_schema.hpp"

#include <nlohmann/json.hpp>

#include <iostream>

namespace megabuild::cli {
namespace {

/// The project is the folder itself, or the only one directly in it.
std::string project_folder(const Path& folder) {
    if (init::holds_project(folder)) return ".";
    Strings found;
    for (const auto& entry : std::filesystem::directory_iterator(folder))
        if (init::holds_project(entry.path())) found.push_back(entry.path().filename().string());
    std::ranges::sort(found);
    if (found.size() == 1) return found[0];
    throw InputError({folder.string()},
                     found.empty() ? "there is no CMakeLists.txt, pyproject.toml or setup.py here"
                                   : "there are several projects here: " + join(found, ", "),
                     "name the project's own folder");
}

} // namespace

int initialise(const FeedstockOptions& options) {
    const Path folder = project::feedstock_folder(options),
               file = (folder / spec::file_name).lexically_normal();
    if (std::filesystem::exists(file))
        throw InputError({file.string()}, "there is a spec already", "edit it, or move it away");
    const std::string source = project_folder(folder);
    const auto [text, left_to_do] = init::first_spec(init::survey(folder / source), source);
    write_atomically(file, text);
    if (options.json) {
        print_json({{"file", file.string()}, {"left_to_do", left_to_do}});
        return done;
    }
    std::cout << "Wrote " << file.string() << "\n";
    for (const auto& task : left_to_do) std::cout << "  to do: " << task << "\n";
    std::cout << "'megabuild matrix' shows its jobs, and 'megabuild build' builds them.\n";
    return done;
}

int print_schema() {
    std::cout << spec::json_schema();
    return done;
}

} // namespace megabuild::cli
