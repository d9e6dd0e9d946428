#pragma once

#include "base/files.hpp"

#include <cstdint>
#include <functional>
#include <optional>

/// Folders and locks, where std::filesystem has no answer or the systems differ. Nothing here
/// follows a link out of the folder that it is given.
namespace megabuild::os {

/// megabuild's folder in the user's cache. It may not exist yet.
Path user_cache_folder();

/// Where rattler-build keeps packages unless it is told otherwise.
Path usual_package_cache();

/// The space that a folder takes, in bytes.
struct FolderSize {
    /// What removing the folder would free, and what it shares through hard links, as with a
    /// package cache.
    std::uint64_t own = 0, shared = 0;
};

/// The folder may be in use, or missing.
FolderSize folder_size(const Path& folder);
/// The bytes that removing it would free.
inline std::uint64_t disk_use(const Path& folder) {
    return folder_size(folder).own;
}

/// Removes a folder, also where a build made parts of it read-only. Links are not followed. On
/// Windows, where a virus scanner or a dying process holds files for a moment, it keeps trying for
/// some seconds.
void remove_folder(const Path& folder);

/// A symbolic link, or a junction on Windows.
bool is_link(const Path& path);
/// The path exists, and someone else could swap what is in it.
bool belongs_to_another_user(const Path& path);

/// Text that changes whenever a file does, even if its time is set back. Nothing if it changed too
/// recently to tell.
std::optional<std::string> change_stamp(const Path& file);

/// A new folder that only this user can enter, with a path short enough for a socket. Removed with
/// this object, and except on Windows also if megabuild is killed.
class PrivateFolder {
public:
    PrivateFolder();
    ~PrivateFolder();
    PrivateFolder(const PrivateFolder&) = delete;
    PrivateFolder& operator=(const PrivateFolder&) = delete;

    const Path& path() const { return path_; }

private:
    Path path_;
    /// A process that removes the folder once `pipe_` closes.
    [[maybe_unused]] int janitor_ = -1, pipe_ = -1;
};

/// An exclusive lock on a file, which the system releases when its holder dies.
class FileLock {
public:
    explicit FileLock(const Path& file);
    ~FileLock();
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;

    /// Takes the lock. `on_wait` is called first if another process holds it.
    void wait(const std::function<void()>& on_wait = {}) const;
    /// Takes the lock if it is free.
    bool try_take() const;

private:
    /// A file descriptor, or a handle on Windows.
    std::intptr_t handle_;
};

} // namespace megabuild::os
