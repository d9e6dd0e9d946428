#include "os/volumes.hpp"

#include "base/paths.hpp"
#include "os/linux/mounts.hpp"

#include <fstream>

namespace megabuild::os {
namespace {

bool is_removable_device(const std::string& id) {
    // Only a whole disk has this flag. In /sys, a partition's folder is inside its disk's.
    for (const char* file : {"/removable", "/../removable"})
        if (int flag = 0; std::ifstream("/sys/dev/block/" + id + file) >> flag) return flag == 1;
    return false;
}

Volume examined(Volume volume) {
    if (volume.kind == Volume::Kind::local && volume.mount != "/" && is_removable_device(volume.id))
        volume.kind = Volume::Kind::removable;
    return volume;
}

std::vector<Mount> mounts() {
    return parse_mounts(read_bytes("/proc/self/mountinfo"));
}

} // namespace

std::vector<Volume> volumes() {
    std::vector<Volume> found;
    for (const auto& mount : mounts()) {
        if (mount.is_for_the_system) continue;
        Volume volume = examined(mount.volume);
        if (volume.kind != Volume::Kind::network) {
            measure_space(volume, volume.mount);
            // Containers mount single files too.
            if (std::error_code refused;
                volume.capacity == 0 || !std::filesystem::is_directory(volume.mount, refused))
                continue;
        }
        found.push_back(volume);
    }
    return found;
}

Volume volume_of(const Path& path) {
    const Path real = std::filesystem::canonical(nearest_existing(path));
    Volume deepest{.mount = "/"};
    for (const auto& mount : mounts())
        if (is_within(mount.volume.mount, real) && is_within(deepest.mount, mount.volume.mount))
            deepest = mount.volume;
    measure_space(deepest, real);
    return examined(deepest);
}

} // namespace megabuild::os
