#ifdef __linux__

#include "os/folders.hpp"
#include "os/linux/cgroups.hpp"
#include "os/linux/mounts.hpp"
#include "place/placement.hpp"

#include <doctest/doctest.h>

namespace megabuild::os {
namespace {

/// A machine with 16,000 kB, half of it available, and these files.
struct FakeRoot : PrivateFolder {
    explicit FakeRoot(const std::map<std::string, std::string>& files) {
        write_atomically(path() / "proc/meminfo",
                         "MemTotal: 16000 kB\nMemFree: 1 kB\nMemAvailable: 8000 kB\n");
        for (const auto& [name, text] : files) write_atomically(path() / name, text);
    }
};

} // namespace

TEST_CASE("mounts are told apart by their type, options and place") {
    Strings found;
    for (const auto& [volume, is_for_the_system] :
         parse_mounts(R"(22 28 0:21 / /proc rw - proc proc rw
28 1 254:0 / / rw,relatime shared:1 - ext4 /dev/vda rw,errors=remount-ro
29 28 8:1 / /mnt/old rw - xfs /dev/sda1 rw
30 28 8:2 / /mnt rw - xfs /dev/sda2 rw
31 28 8:3 / /my\040data ro - ext4 /dev/sda3 rw
32 28 0:40 / /home rw - nfs4 server:/home rw
33 28 0:41 / /tmp rw - tmpfs tmpfs rw
34 28 8:17 / /run/media/me/stick rw - ext4 /dev/sdb1 rw
35 28 0:42 / /remote rw - fuse.sshfs me@there: rw
36 28 8:4 / /boot rw - ext4 /dev/sda4 rw
)"))
        if (!is_for_the_system)
            found.push_back(volume.mount.string() + " " + place::kind_name(volume.kind));
    CHECK(found == Strings{"/ local", "/mnt local", "/my data read-only", "/home network",
                           "/tmp memory-backed", "/run/media/me/stick removable",
                           "/remote network"});
}

TEST_CASE("a limit of the unified hierarchy holds from any group above, and cached files are not "
          "in use") {
    const FakeRoot root({{"proc/self/cgroup", "0::/pod/job\n"},
                         {"sys/fs/cgroup/pod/memory.max", "4000000\n"},
                         {"sys/fs/cgroup/pod/memory.current", "3000000\n"},
                         {"sys/fs/cgroup/pod/memory.stat",
                          "anon 1000000\ninactive_file 1500000\nactive_file 500000\n"},
                         {"sys/fs/cgroup/pod/cpu.max", "250000 100000\n"},
                         {"sys/fs/cgroup/pod/job/memory.max", "max\n"},
                         {"sys/fs/cgroup/pod/job/cpu.max", "max 100000\n"}});
    CHECK(memory_under(root.path()).total == 4'000'000);
    CHECK(memory_under(root.path()).available == 3'000'000);
    CHECK(core_quota_under(root.path()) == 3U);
}

TEST_CASE("a container of the first version sees its group at the top") {
    const FakeRoot root(
        {{"proc/self/cgroup", "4:memory:/docker/1\n2:cpu,cpuacct:/docker/1\n"},
         {"sys/fs/cgroup/memory/memory.limit_in_bytes", "2000000\n"},
         {"sys/fs/cgroup/memory/memory.usage_in_bytes", "900000\n"},
         {"sys/fs/cgroup/memory/memory.stat", "inactive_file 1\ntotal_inactive_file 400000\n"},
         {"sys/fs/cgroup/cpu/cpu.cfs_quota_us", "200000\n"},
         {"sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n"}});
    CHECK(memory_under(root.path()).available == 1'500'000);
    CHECK(core_quota_under(root.path()) == 2U);
}

TEST_CASE("without limits the machine's own figures stand") {
    const FakeRoot root({{"proc/self/cgroup", "4:memory:/\n2:cpu:/\n"},
                         {"sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n"},
                         {"sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n"}});
    CHECK(memory_under(root.path()).total == 16000 * 1024);
    CHECK(memory_under(root.path()).available == 8000 * 1024);
    CHECK(!core_quota_under(root.path()));
}

} // namespace megabuild::os

#endif
