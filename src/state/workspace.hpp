#pragma once

#include "base/text.hpp"
#include "os/folders.hpp"
#include "place/marks.hpp"

#include <functional>
#include <memory>

namespace megabuild::state {

/// The folders of a build. Making this object creates none of them.
class Workspace {
public:
    /// Throws InputError for a folder that cannot work.
    Workspace(const std::string& project, const Path& feedstock, const place::Folders& places);

    /// Makes the folders and locks them. `on_wait` is told of one that another run holds, before
    /// the wait.
    void open(const std::function<void(const Path&)>& on_wait);

    std::string project;
    Path feedstock;
    /// The channel, with the journal, the logs and the report.
    Path output;
    /// The project's folder in the build root. Losing it costs time and nothing else.
    Path root;
    /// The project's folder in the temp folder.
    Path temp_home;
    /// megabuild's own folder for the compiler cache.
    Path cache;
    Path package_cache;

    /// The folders that are megabuild's alone, and so never part of a source. The root is the
    /// first.
    std::vector<Path> work_folders() const { return {root, temp_home, package_cache, cache}; }

    Path journal() const { return output / ".megabuild" / "journal.json"; }
    /// sccache may delete any file in this folder.
    Path objects() const { return place::objects_folder(cache); }
    /// The engine's own output folder, in which it also compiles.
    Path engine() const { return root / "engine"; }
    Path trees() const { return root / "trees"; }
    /// The objects that each job's core compiled last, finished or not, as links to its tree's.
    Path kept_objects() const { return root / "kept"; }
    Path kept_objects(const std::string& job) const;
    /// Packages that are built and not yet in the channel.
    Path untested() const { return root / "untested"; }
    /// Short, for Windows, and not "t": conda takes what follows /t/ in a path for a token.
    Path temp() const { return temp_home / "s"; }
    /// The recipe and the settings of the running compile.
    Path current() const { return root / "current"; }
    /// The copies of a spec's local sources, which are what the engine is given.
    Path sources() const { return root / "sources"; }
    /// The folders of compiles that run beside the first.
    Path lanes() const { return root / "lanes"; }
    Path spares() const { return root / "spare"; }
    /// The channels' indexes, as this run or the last one fetched them.
    Path indexes() const { return root / "indexes"; }

private:
    std::vector<std::unique_ptr<os::FileLock>> locks_;
};

} // namespace megabuild::state
