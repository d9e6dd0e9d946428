#include "base/units.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/placing.hpp"
#include "os/folders.hpp"
#include "os/process.hpp"
#include "place/marks.hpp"
#include "project/project.hpp"

#include <nlohmann/json.hpp>

#include <iostream>
#include <list>

namespace megabuild::cli {
namespace {

namespace fs = std::filesystem;
using MarkedFolders = std::set<std::pair<place::Part, Path>>;

bool is_work_folder(place::Part part) {
    return part == place::Part::build_root || part == place::Part::temp;
}

/// Those in the history, and those in a build root that the history may not know.
MarkedFolders folders_to_clean(const CleanOptions& options, const Path& feedstock,
                               MarkedFolders folders) {
    for (const Path& root :
         {Path(options.build_root), Path(os::environment_variables()["CONDA_BLD_PATH"]),
          os::user_cache_folder() / "build"}) {
        if (root.empty()) continue;
        const Path real = place::real_folder(root);
        for (const auto& [part, parent] :
             {std::pair(place::Part::build_root, real), {place::Part::temp, real / "tmp"}}) {
            std::error_code missing;
            for (const auto& entry : fs::directory_iterator(parent, missing))
                if (entry.path().filename().string().starts_with("mb-") &&
                    place::marked_for(entry) == feedstock)
                    folders.emplace(part, entry.path());
        }
    }
    std::erase_if(folders, [&](const auto& entry) {
        return !place::marked_for(entry.second) || (!options.all && !is_work_folder(entry.first));
    });
    return folders;
}

void remove_marked(const MarkedFolders& folders) {
    std::list<os::FileLock> locks;
    for (const auto& [part, folder] : folders)
        if (is_work_folder(part) && !locks.emplace_back(place::lock_file(folder)).try_take())
            throw Failure("another megabuild is building in " + folder.string() +
                          "; nothing was removed");
    for (const auto& [part, folder] : folders) place::empty_marked_folder(folder);
    // Windows keeps a folder while a file in it is open.
    if (os::is_windows) locks.clear();
    for (const auto& [part, folder] : folders) os::remove_folder(folder);
}

} // namespace

int clean(const CleanOptions& options) {
    const Path feedstock = place::real_folder(project::feedstock_folder(options));
    place::History history(feedstock);
    const MarkedFolders folders = folders_to_clean(options, feedstock, history.made);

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
        remove_marked(folders);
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
