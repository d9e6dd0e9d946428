#include "base/input_warning.hpp"

#include "base/log.hpp"

#include <mutex>
#include <unordered_set>

namespace megabuild {
namespace {

struct PrintedWarnings {
    std::mutex mutex;
    std::unordered_set<std::string> seen, muted_files;
    Strings in_order;
};

PrintedWarnings& printed_warnings() {
    static PrintedWarnings printed;
    return printed;
}

} // namespace

void warn_about(const Position& where, const std::string& cause, const std::string& hint) {
    const std::string text =
        where.text() + ": " + cause + (hint.empty() ? "" : "\n  hint: " + hint);
    PrintedWarnings& printed = printed_warnings();
    const std::lock_guard lock(printed.mutex);
    if (printed.muted_files.contains(where.file) || !printed.seen.insert(text).second) return;
    printed.in_order.push_back(text);
    log::warn(text);
}

void mute_warnings_about(const std::string& file) {
    PrintedWarnings& printed = printed_warnings();
    const std::lock_guard lock(printed.mutex);
    printed.muted_files.insert(file);
}

Strings input_warnings() {
    PrintedWarnings& printed = printed_warnings();
    const std::lock_guard lock(printed.mutex);
    return printed.in_order;
}

} // namespace megabuild
