#pragma once

#include <cstdint>
#include <optional>
#include <string>

/// What this machine and this process have: platform, cores, memory, terminal and signals.
namespace megabuild::os {

#ifdef _WIN32
inline constexpr bool is_windows = true;
#else
inline constexpr bool is_windows = false;
#endif

/// How much memory there is.
struct Memory {
    /// In bytes, and within a container's limit. `available` counts what the system could take back
    /// from its caches.
    std::uint64_t total = 0, available = 0;
    /// Known on Windows only, which refuses memory that neither RAM nor this file could hold.
    std::uint64_t page_file = 0;
};

/// This machine's conda platform, such as `linux-64`.
std::string native_platform();
/// The cores that this process may use, within a container's quota.
unsigned core_count();
/// Measured anew at each call.
Memory memory();
/// Whether Windows lets programs that ask for it pass MAX_PATH. False on other systems.
bool long_paths_enabled();

/// Makes the standard streams carry UTF-8, with line ends as they are written.
void prepare_streams();
/// The columns of standard error, if it is a terminal that can redraw lines.
std::optional<std::size_t> terminal_width();

/// From now on Ctrl-C and requests to end are only noted, so that a build can stop in order.
void catch_interrupts();
/// The signal that asked us to stop, or 0.
int interrupt();

} // namespace megabuild::os
