#include "run/memory_guard.hpp"

#include "base/units.hpp"
#include "os/machine.hpp"

#include <format>
#include <fstream>
#include <utility>

namespace megabuild::run {

void MemoryGuard::before_compile(bool is_alone) {
    if (is_alone) throttle_.reset();
    apply();
}

void MemoryGuard::let_links_gather(bool may_gather) {
    if (std::exchange(links_gather_, may_gather) != may_gather) apply();
}

std::string MemoryGuard::watch(double seconds, std::uint64_t used) {
    const auto difference = [](std::uint64_t from, std::uint64_t less) {
        return static_cast<std::int64_t>(from - less);
    };
    // The system starts to kill before the last byte is gone.
    const os::Memory machine = os::memory();
    std::int64_t room = difference(machine.available, machine.total / 20);
    if (const auto limit = machine_.allowance.memory_limit)
        room = std::min(room, difference(*limit, used));

    const unsigned before = throttle_.allowed();
    throttle_.update({seconds, used, room, machine_.jobserver.open_slots()});
    if (throttle_.allowed() == before) return "";
    apply();
    if (std::exchange(has_told_, true)) return "";
    return "memory is short, with " + format_size(used) +
           " in use, so fewer jobs run until there is room; " +
           "resources.compile_memory or link_memory may be too low";
}

std::string MemoryGuard::cure(const Task& task) {
    unsigned& jobs = machine_.allowance.jobs;
    if (jobs == 1 || task.is_test() || !diagnose::ran_out_of_memory(task.findings)) return "";
    jobs /= 2;
    throttle_.lower_ceiling(jobs);
    return "again with " + counted(jobs, "job") + ", as memory ran out";
}

void MemoryGuard::apply() {
    machine_.jobserver.limit_to(throttle_.allowed());
    // A link that waits for more slots than there are would wait for ever.
    const unsigned slots =
        links_gather_ ? std::min(machine_.allowance.slots_per_link, throttle_.allowed()) : 1;
    // In place and at one width, since Windows replaces no file that a link is reading.
    const Path file = machine_.link_slots_file;
    std::ofstream(file, std::filesystem::exists(file) ? std::ios::in : std::ios::out)
        << std::format("{:5}", slots);
}

} // namespace megabuild::run
