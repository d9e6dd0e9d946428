#include "os/load.hpp"

#include <unistd.h>

#include <fstream>
#include <string>

namespace megabuild::os {

double busy_seconds() {
    std::string all_cores;
    double user = 0, niced = 0, system = 0;
    std::ifstream("/proc/stat") >> all_cores >> user >> niced >> system;
    return (user + niced + system) / static_cast<double>(sysconf(_SC_CLK_TCK));
}

} // namespace megabuild::os
