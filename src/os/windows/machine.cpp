#include "os/machine.hpp"

#include "os/output_width.hpp"
#include "os/windows/api.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <csignal>
#include <cstdio>
#include <fcntl.h>
#include <io.h>

namespace megabuild::os {
namespace {

std::atomic<int> caught_signal = 0;

BOOL WINAPI note_event(DWORD event) {
    caught_signal = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT ? SIGINT : SIGTERM;
    return TRUE;
}

std::optional<std::size_t> width_of_terminal(DWORD stream) {
    const HANDLE console = GetStdHandle(stream);
    DWORD mode = 0;
    CONSOLE_SCREEN_BUFFER_INFO screen;
    if (!GetConsoleMode(console, &mode) ||
        !SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) ||
        !GetConsoleScreenBufferInfo(console, &screen))
        return std::nullopt;
    return static_cast<std::size_t>(screen.srWindow.Right - screen.srWindow.Left + 1);
}

} // namespace

std::string native_platform() {
#if defined(_M_ARM64) || defined(__aarch64__)
    return "win-arm64";
#else
    return "win-64";
#endif
}

unsigned core_count() {
    // The mask covers one group of up to 64 cores, and matters only where it leaves some out.
    DWORD_PTR ours = 0, all = 0;
    if (GetProcessAffinityMask(GetCurrentProcess(), &ours, &all) && ours != all)
        return static_cast<unsigned>(std::popcount(ours));
    return std::max<unsigned>(1, GetActiveProcessorCount(ALL_PROCESSOR_GROUPS));
}

Memory memory() {
    MEMORYSTATUSEX status{.dwLength = sizeof status};
    GlobalMemoryStatusEx(&status);
    // What the API calls the page file is the limit on committed memory, RAM included.
    Memory result{status.ullTotalPhys, std::min(status.ullAvailPhys, status.ullAvailPageFile),
                  status.ullTotalPageFile - std::min(status.ullTotalPageFile, status.ullTotalPhys)};
    // A container's limit is that of the job which holds this process.
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    if (QueryInformationJobObject(nullptr, JobObjectExtendedLimitInformation, &limits,
                                  sizeof limits, nullptr) &&
        (limits.BasicLimitInformation.LimitFlags & JOB_OBJECT_LIMIT_JOB_MEMORY) &&
        limits.JobMemoryLimit > 0) {
        result.total = std::min<std::uint64_t>(result.total, limits.JobMemoryLimit);
        result.available = std::min(result.available, result.total);
    }
    return result;
}

bool long_paths_enabled() {
    DWORD value = 0, size = sizeof value;
    RegGetValueW(HKEY_LOCAL_MACHINE, LR"(SYSTEM\CurrentControlSet\Control\FileSystem)",
                 L"LongPathsEnabled", RRF_RT_REG_DWORD, nullptr, &value, &size);
    return value == 1;
}

void prepare_streams() {
    // The console outlives us, and the next program may expect its old code page.
    static const UINT earlier_page = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8)) std::atexit([] { SetConsoleOutputCP(earlier_page); });
    for (std::FILE* stream : {stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
}

std::optional<std::size_t> terminal_width() {
    return width_of_terminal(STD_ERROR_HANDLE);
}

std::optional<std::size_t> output_width() {
    return width_of_terminal(STD_OUTPUT_HANDLE);
}

void catch_interrupts() {
    SetConsoleCtrlHandler(note_event, TRUE);
}

int interrupt() {
    return caught_signal;
}

} // namespace megabuild::os
