#include "state/workspace.hpp"

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/paths.hpp"
#include "place/local_disks.hpp"
#include "place/marks.hpp"

#include <set>

namespace megabuild::state {
namespace {

namespace fs = std::filesystem;

/// The engine pads the host prefix to 255 characters, and needs room for its own folders.
constexpr std::size_t longest_build_folder = 200;

} // namespace

Workspace::Workspace(const std::string& project_name, const Path& feedstock_folder,
                     const place::Folders& places)
    : project(project_name), feedstock(place::real_folder(feedstock_folder)),
      output(places.at(place::Part::output)),
      root(places.at(place::Part::build_root) / ("mb-" + project)),
      temp_home(places.at(place::Part::temp) / ("mb-" + project)),
      cache(place::own_cache_folder(places.at(place::Part::cache))),
      package_cache(places.at(place::Part::package_cache)) {
    for (const auto& [folder, flag] :
         {std::pair(root, "--build-root"), std::pair(temp_home, "--temp-dir")}) {
        if (const auto problem = place::compile_path_problem(folder); !problem.empty())
            throw InputError({folder.string()}, problem,
                             std::string("choose a plainer folder with ") + flag);
        if (os::is_link(folder) ||
            (fs::exists(folder) && !place::marked_for(folder) && !fs::is_empty(folder)))
            throw InputError({folder.string()},
                             "megabuild would delete files here, and did not make this folder",
                             std::string("move it away, or choose another place with ") + flag);
    }
    if (root.string().size() + project.size() > longest_build_folder)
        throw InputError({root.string()}, "this path is too long to build in",
                         "choose a shorter one with --build-root");
    if (is_within(output, feedstock) || is_within(feedstock / "recipe", output) ||
        is_within(root, output) || is_within(temp_home, output))
        throw InputError(
            {output.string()},
            "the output folder cannot hold the feedstock, or lie in recipe/ or the build folder",
            "give it a folder of its own with --output-dir");
    place::check_cache_folder(places, feedstock);
}

Path Workspace::kept_objects(const std::string& job) const {
    // Short, as an object's path must not pass Windows' limit here if it does not in its tree.
    return kept_objects() / sha256(job).substr(0, 8);
}

void Workspace::open(const std::function<void(const Path&)>& on_wait) {
    const auto lock = [&](const Path& folder, const Path& lock_folder) {
        locks_.emplace_back(std::make_unique<os::FileLock>(place::lock_file(lock_folder)))
            ->wait([&] { on_wait(folder); });
    };
    for (const Path& folder : std::set{root, temp_home}) {
        place::claim_folder(folder, feedstock);
        lock(folder, folder);
        // `clean` held the lock, and took the folder away.
        while (!fs::exists(place::lock_file(folder))) {
            place::claim_folder(folder, feedstock);
            lock(folder, folder);
        }
    }
    place::make_folder(journal().parent_path());
    lock(output, journal().parent_path());
    // Keeps the engine from copying these folders as part of a source that holds them.
    for (const Path& folder : {root, temp_home})
        if (!fs::exists(folder / ".condapackageignore"))
            write_atomically(folder / ".condapackageignore", "*\n");
    os::remove_folder(temp());
}

} // namespace megabuild::state
