#include "place/clean.hpp"
#include "base/units.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "os/folders.hpp"
#include "place/local_disks.hpp"
#include "project/project.hpp"

#include <nlohmann/json.hpp>

#include <iostream>

namespace megabuild::cli {

int clean(const CleanOptions& options) {
    const Path feedstock = place::real_folder(project::feedstock_folder(options));
    place::History history(feedstock);
    const auto folders =
        place::folders_to_clean(feedstock, history, options.build_root, options.all);

    std::uint64_t total = 0;
    Json entries = Json::array();
    std::vector<Strings> rows{{"PART", "FOLDER", "SIZE"}};
    for (const auto& [part, folder] : folders) {
        const std::uint64_t size = os::disk_use(folder);
        total += size;
        entries.push_back(
            {{"part", place::facts_of(part).key}, {"path", folder.string()}, {"bytes", size}});
        rows.push_back(
            {part == place::Part::build_root ? "build folder" : place::facts_of(part).title,
             folder.string(), format_size(size)});
    }
    if (!options.dry_run) {
        place::remove_marked(folders);
        if (options.all) history.forget();
    }

    if (options.json)
        print_json({{"folders", entries}, {"freed_bytes", total}, {"dry_run", options.dry_run}});
    else if (folders.empty())
        std::cout << "Nothing to remove\n";
    else
        std::cout << table(rows) << (options.dry_run ? "\nWould free " : "\nFreed ")
                  << format_size(total) << '\n';
    return done;
}

} // namespace megabuild::cli
