#include "os/linux/mounts.hpp"

#include "base/paths.hpp"
#include "base/text.hpp"

namespace megabuild::os {
namespace {

/// The kernel writes white space and backslashes in octal.
std::string unescaped(std::string text) {
    for (const auto& [code, letter] :
         {std::pair("\\040", " "), {"\\011", "\t"}, {"\\012", "\n"}, {"\\134", "\\"}})
        text = replace_all(text, code, letter);
    return text;
}

Volume::Kind kind_of(const Path& mount, const std::string& type, const std::string& options) {
    static const Strings in_memory{"tmpfs", "ramfs", "devtmpfs", "hugetlbfs"};
    static const Strings remote{"9p",    "afs",       "autofs", "beegfs", "ceph",    "cifs",
                                "drvfs", "glusterfs", "gpfs",   "lustre", "nfs",     "nfs4",
                                "panfs", "smb3",      "smbfs",  "vboxsf", "virtiofs"};
    if (has_item(remote, type) ||
        (type.starts_with("fuse") && type != "fuseblk" && type != "fuse.fuse-overlayfs"))
        return Volume::Kind::network;
    if (has_item(split(options, ','), "ro")) return Volume::Kind::read_only;
    if (has_item(in_memory, type)) return Volume::Kind::memory;
    // FAT is the format of memory cards and USB sticks, and lacks the links that conda needs.
    if (type == "vfat" || type == "exfat" || is_within("/media", mount) ||
        is_within("/run/media", mount))
        return Volume::Kind::removable;
    return Volume::Kind::local;
}

bool is_for_the_system(const Path& mount) {
    static const Strings folders{"/boot", "/dev",  "/efi", "/etc", "/nix",     "/proc",
                                 "/run",  "/snap", "/sys", "/usr", "/var/lib", "/var/log"};
    return mount != "/dev/shm" && !is_within("/run/media", mount) &&
           std::ranges::any_of(folders,
                               [&](const std::string& folder) { return is_within(folder, mount); });
}

} // namespace

std::vector<Mount> parse_mounts(std::string_view mountinfo) {
    constexpr std::size_t device = 2, mount_point = 4, options = 5;
    std::vector<Mount> mounts;
    for (const auto& line : split_lines(mountinfo)) {
        const Strings fields = split(line, ' ');
        const auto separator = std::ranges::find(fields, "-");
        if (fields.size() <= options || fields.end() - separator < 4) continue;
        const Path mount = unescaped(fields[mount_point]);
        // A chroot or a booted system may list its root after what is mounted in it.
        std::erase_if(mounts, [&](const Mount& earlier) {
            return mount == "/" ? earlier.volume.mount == mount
                                : is_within(mount, earlier.volume.mount);
        });
        mounts.push_back({{mount, fields[device],
                           kind_of(mount, separator[1], fields[options] + "," + separator[3])},
                          is_for_the_system(mount)});
    }
    return mounts;
}

} // namespace megabuild::os
