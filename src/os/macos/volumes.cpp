#include "os/volumes.hpp"

#include <algorithm>
#include <sys/mount.h>
#include <sys/param.h>

namespace megabuild::os {
namespace {

Volume::Kind kind_of(const struct statfs& facts) {
    if (!(facts.f_flags & MNT_LOCAL)) return Volume::Kind::network;
    if (facts.f_flags & MNT_RDONLY) return Volume::Kind::read_only;
    if (std::string_view(facts.f_fstypename) == "tmpfs") return Volume::Kind::memory;
    return facts.f_flags & MNT_REMOVABLE ? Volume::Kind::removable : Volume::Kind::local;
}

Volume described(const struct statfs& facts) {
    std::string id = facts.f_mntfromname;
    // /dev/disk3s1 and /dev/disk3s5 draw on the space of one APFS container.
    if (std::string_view(facts.f_fstypename) == "apfs")
        id = id.substr(0, id.find('s', std::size("/dev/disk") - 1));
    return {facts.f_mntonname, id, kind_of(facts), facts.f_blocks * facts.f_bsize,
            facts.f_bavail * facts.f_bsize};
}

} // namespace

std::vector<Volume> volumes() {
    struct statfs* all = nullptr;
    const int count = getmntinfo(&all, MNT_NOWAIT);
    std::vector<Volume> found;
    for (int index = 0; index < count; ++index) {
        // Hidden volumes are the system's own, except the one that holds the users' files.
        const bool is_data = std::string_view(all[index].f_mntonname) == "/System/Volumes/Data";
        if (!is_data && (all[index].f_flags & MNT_DONTBROWSE)) continue;
        found.push_back(described(all[index]));
        if (found.back().kind != Volume::Kind::network)
            measure_space(found.back(), found.back().mount);
    }
    return found;
}

Volume volume_of(const Path& path) {
    struct statfs facts{};
    return statfs(nearest_existing(path).c_str(), &facts) == 0 ? described(facts)
                                                               : Volume{.mount = "/"};
}

} // namespace megabuild::os
