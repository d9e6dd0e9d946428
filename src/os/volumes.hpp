#pragma once

#include "base/files.hpp"

#include <cstdint>
#include <vector>

/// The disks and other mounts on which a build could be placed.
namespace megabuild::os {

/// A file system at one mount, with its sizes in bytes.
struct Volume {
    enum class Kind { local, read_only, network, removable, memory };

    /// Hard links work only under one mount.
    Path mount;
    /// Mounts with one id share their space.
    std::string id;
    Kind kind = Kind::local;
    std::uint64_t capacity = 0, free = 0;
};

/// The volumes that can hold files. A network's are not asked for their size, as that may hang.
std::vector<Volume> volumes();
/// The volume that holds an absolute path, or would hold it.
Volume volume_of(const Path& path);
/// Where this user's builds would go on a volume: `D:\b`, or `/mnt/megabuild-1000`.
Path build_root_on(const Volume& volume);

/// The path, or the nearest folder above it that exists.
Path nearest_existing(Path path);
/// Fills in `capacity` and `free`. They are 0 if the system will not tell.
void measure_space(Volume& volume, const Path& path);

} // namespace megabuild::os
