#include "os/machine.hpp"

#include <algorithm>
#include <mach/mach.h>
#include <sys/sysctl.h>
#include <thread>

namespace megabuild::os {

unsigned core_count() {
    return std::max(1U, std::thread::hardware_concurrency());
}

Memory memory() {
    Memory result;
    std::size_t size = sizeof result.total;
    sysctlbyname("hw.memsize", &result.total, &size, nullptr, 0);

    static const mach_port_t host = mach_host_self();
    vm_statistics64_data_t pages{};
    mach_msg_type_number_t count = HOST_VM_INFO64_COUNT;
    host_statistics64(host, HOST_VM_INFO64, reinterpret_cast<host_info64_t>(&pages), &count);
    result.available =
        (std::uint64_t{pages.free_count} + pages.inactive_count) * vm_kernel_page_size;
    return result;
}

} // namespace megabuild::os
