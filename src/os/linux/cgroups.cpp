#include "os/linux/cgroups.hpp"

#include "base/text.hpp"

#include <fstream>

namespace megabuild::os {
namespace {

/// Nothing for a missing file, and for "max" and -1, which stand for no limit.
std::optional<std::uint64_t> number_in(const Path& file, int position = 0) {
    std::ifstream stream(file);
    std::string word;
    for (int skipped = 0; skipped <= position; ++skipped) stream >> word;
    const auto number = parse_integer(word);
    return number && *number >= 0 ? std::optional(static_cast<std::uint64_t>(*number))
                                  : std::nullopt;
}

std::uint64_t number_after(const std::string& key, const Path& file) {
    std::ifstream stream(file);
    std::uint64_t number = 0;
    for (std::string word; stream >> word;)
        if (word == key && stream >> number) break;
    return number;
}

/// Our group and those above it, whose limits hold too. A container sees its own group at the top.
std::vector<Path> groups_with(const std::string& controller, const Path& root) {
    std::vector<Path> folders;
    std::ifstream membership(root / "proc/self/cgroup");
    for (std::string line; std::getline(membership, line);) {
        const Strings fields = split(line, ':');
        if (fields.size() < 3 ||
            (!fields[1].empty() && !has_item(split(fields[1], ','), controller)))
            continue;
        Path folder = root / "sys/fs/cgroup" / (fields[1].empty() ? "" : controller);
        folders.push_back(folder);
        for (const auto& name : Path(fields[2]).relative_path()) folders.push_back(folder /= name);
    }
    return folders;
}

} // namespace

Memory memory_under(const Path& root) {
    constexpr std::uint64_t kibibyte = 1024;
    Memory memory{number_after("MemTotal:", root / "proc/meminfo") * kibibyte,
                  number_after("MemAvailable:", root / "proc/meminfo") * kibibyte};
    const std::uint64_t installed = memory.total;
    for (const Path& group : groups_with("memory", root)) {
        const auto unified_limit = number_in(group / "memory.max");
        const auto limit =
            unified_limit ? unified_limit : number_in(group / "memory.limit_in_bytes");
        if (!limit || *limit >= installed) continue;
        const std::string prefix = unified_limit ? "" : "total_";
        const std::uint64_t charged =
            number_in(group / (unified_limit ? "memory.current" : "memory.usage_in_bytes"))
                .value_or(0);
        const std::uint64_t cached = number_after(prefix + "inactive_file", group / "memory.stat") +
                                     number_after(prefix + "active_file", group / "memory.stat");
        const std::uint64_t used = charged - std::min(charged, cached);
        memory.total = std::min(memory.total, *limit);
        memory.available = std::min(memory.available, *limit - std::min(*limit, used));
    }
    return memory;
}

std::optional<unsigned> core_quota_under(const Path& root) {
    std::optional<unsigned> cores;
    for (const Path& group : groups_with("cpu", root)) {
        auto quota = number_in(group / "cpu.max"), period = number_in(group / "cpu.max", 1);
        if (!quota) {
            quota = number_in(group / "cpu.cfs_quota_us");
            period = number_in(group / "cpu.cfs_period_us");
        }
        if (!quota || period.value_or(0) == 0) continue;
        const auto allowed = static_cast<unsigned>((*quota + *period - 1) / *period);
        cores = std::min(cores.value_or(allowed), allowed);
    }
    return cores;
}

} // namespace megabuild::os
