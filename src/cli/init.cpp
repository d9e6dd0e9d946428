#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "init/first_spec.hpp"
#include "project/project.hpp"
#include "spec/json_schema.hpp"

#include <nlohmann/json.hpp>

#include <iostream>

namespace megabuild::cli {

int initialise(const FeedstockOptions& options) {
    const Path folder = project::feedstock_folder(options),
               file = (folder / spec::file_name).lexically_normal();
    if (std::filesystem::exists(file))
        throw InputError({file.string()}, "there is a spec already", "edit it, or move it away");
    const std::string source = init::project_folder(folder);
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
