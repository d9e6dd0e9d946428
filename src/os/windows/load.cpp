#include "os/load.hpp"

#include "os/windows/api.hpp"

namespace megabuild::os {

double busy_seconds() {
    const auto seconds = [](FILETIME time) {
        return (time.dwHighDateTime * 0x1p32 + time.dwLowDateTime) / 1e7;
    };
    FILETIME idle{}, kernel{}, user{};
    GetSystemTimes(&idle, &kernel, &user);
    // The kernel's time holds the idle time.
    return seconds(user) + seconds(kernel) - seconds(idle);
}

} // namespace megabuild::os
