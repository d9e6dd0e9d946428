#include "os/machine.hpp"

#include "os/output_width.hpp"

#include <csignal>
#include <cstdlib>
#include <sys/ioctl.h>
#include <sys/utsname.h>
#include <unistd.h>

namespace megabuild::os {
namespace {

volatile std::sig_atomic_t caught_signal = 0;

void note_signal(int number) {
    caught_signal = number;
}

std::optional<std::size_t> width_of_terminal(int descriptor) {
    constexpr std::size_t usual_width = 80;
    const char* kind = std::getenv("TERM");
    winsize size{};
    if ((kind && std::string(kind) == "dumb") || ioctl(descriptor, TIOCGWINSZ, &size) != 0)
        return std::nullopt;
    return size.ws_col > 0 ? size.ws_col : usual_width;
}

} // namespace

std::string native_platform() {
    utsname system{};
    uname(&system);
    const std::string processor = system.machine;
    return (std::string(system.sysname) == "Darwin" ? "osx-" : "linux-") +
           (processor == "x86_64" ? "64" : processor);
}

bool long_paths_enabled() {
    return false;
}

void prepare_streams() {}

std::optional<std::size_t> terminal_width() {
    return width_of_terminal(STDERR_FILENO);
}

std::optional<std::size_t> output_width() {
    return width_of_terminal(STDOUT_FILENO);
}

void catch_interrupts() {
    std::signal(SIGINT, note_signal);
    std::signal(SIGTERM, note_signal);
    // Under nohup a hang-up is ignored, and must stay so.
    if (std::signal(SIGHUP, note_signal) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);
}

int interrupt() {
    return caught_signal;
}

} // namespace megabuild::os
