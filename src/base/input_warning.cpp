#include "base/input_warning.hpp"

#include "base/log.hpp"

#include <boost/scope/scope_exit.hpp>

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

thread_local std::vector<std::pair<std::string, std::string>>* held_warnings = nullptr;

void print_once(const std::string& file, const std::string& text) {
    PrintedWarnings& printed = printed_warnings();
    const std::lock_guard lock(printed.mutex);
    if (printed.muted_files.contains(file) || !printed.seen.insert(text).second) return;
    printed.in_order.push_back(text);
    log::warn(text);
}

} // namespace

void warn_about(const Position& where, const std::string& cause, const std::string& hint) {
    const std::string text =
        where.text() + ": " + cause + (hint.empty() ? "" : "\n  hint: " + hint);
    if (held_warnings)
        held_warnings->emplace_back(where.file, text);
    else
        print_once(where.file, text);
}

void HeldWarnings::hold_during(const std::function<void()>& work) {
    held_warnings = &texts_;
    const boost::scope::scope_exit release([] { held_warnings = nullptr; });
    work();
}

void HeldWarnings::print() const {
    for (const auto& [file, text] : texts_) print_once(file, text);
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
