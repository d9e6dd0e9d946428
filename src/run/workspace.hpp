#pragma once

#include "base/text.hpp"
#include "os/folders.hpp"
#include "place/parts.hpp"

#include <functional>
#include <memory>

namespace megabuild::run {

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
    Path cache, package_cache;

    /// What a source or a recipe folder may hold, and is never part of. The root is the first.
    std::vector<Path> own_folders() const {
        return {root, temp_home, package_cache, cache, output};
    }

    Path journal() const { return output / ".megabuild" / "journal.json"; }
    Path report() const { return output / "report.json"; }
    Path report_page() const { return output / "report.html"; }
    Path logs() const { return output / "logs"; }
    /// The engine's own output folder, in which it also compiles.
    Path engine() const { return root / "engine"; }
    /// Packages that are built but have not passed their tests.
    Path untested() const { return root / "untested"; }
    /// Short, for Windows, and not "t": conda takes what follows /t/ in a channel's path for a
    /// token.
    Path temp() const { return temp_home / "s"; }
    /// The recipe and the settings of the running compile.
    Path current() const { return root / "current"; }

private:
    std::vector<std::unique_ptr<os::FileLock>> locks_;
};

} // namespace megabuild::run
