#include "place/clean.hpp"

#include "base/error.hpp"
#include "os/folders.hpp"
#include "os/machine.hpp"
#include "os/process.hpp"
#include "place/local_disks.hpp"
#include "place/marks.hpp"

#include <list>

namespace megabuild::place {
namespace {

namespace fs = std::filesystem;

bool is_work_folder(Part part) {
    return part == Part::build_root || part == Part::temp;
}

} // namespace

MarkedFolders folders_to_clean(const Path& feedstock, const History& history,
                               const Path& build_root, bool with_caches) {
    MarkedFolders folders = history.made;
    for (const Path& root : {build_root, Path(os::environment_variables()["CONDA_BLD_PATH"]),
                             os::user_cache_folder() / "build"}) {
        if (root.empty()) continue;
        const Path real = real_folder(root);
        for (const auto& [part, parent] :
             {std::pair(Part::build_root, real), {Part::temp, real / "tmp"}}) {
            std::error_code missing;
            for (const auto& entry : fs::directory_iterator(parent, missing))
                if (entry.path().filename().string().starts_with("mb-") &&
                    marked_for(entry) == feedstock)
                    folders.emplace(part, entry.path());
        }
    }
    std::erase_if(folders, [&](const auto& entry) {
        return !marked_for(entry.second) || (!with_caches && !is_work_folder(entry.first));
    });
    return folders;
}

void remove_marked(const MarkedFolders& folders) {
    std::list<os::FileLock> locks;
    for (const auto& [part, folder] : folders)
        if (is_work_folder(part) && !locks.emplace_back(lock_file(folder)).try_take())
            throw Failure("another megabuild is building in " + folder.string() +
                          "; nothing was removed");
    for (const auto& [part, folder] : folders)
        part == Part::cache ? remove_cache_folder(folder) : empty_marked_folder(folder);
    // Windows keeps a folder while a file in it is open.
    if (os::is_windows) locks.clear();
    for (const auto& [part, folder] : folders)
        if (part != Part::cache) os::remove_folder(folder);
}

} // namespace megabuild::place
