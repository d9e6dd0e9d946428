#include "os/load.hpp"

#include <mach/mach.h>
#include <unistd.h>

namespace megabuild::os {

double busy_seconds() {
    static const mach_port_t host = mach_host_self();
    host_cpu_load_info_data_t load{};
    mach_msg_type_number_t count = HOST_CPU_LOAD_INFO_COUNT;
    host_statistics(host, HOST_CPU_LOAD_INFO, reinterpret_cast<host_info_t>(&load), &count);
    double ticks = 0;
    for (const int state : {CPU_STATE_USER, CPU_STATE_NICE, CPU_STATE_SYSTEM})
        ticks += load.cpu_ticks[state];
    return ticks / static_cast<double>(sysconf(_SC_CLK_TCK));
}

} // namespace megabuild::os
