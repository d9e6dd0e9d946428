#include "diagnose/nesting.hpp"

namespace megabuild::diagnose {
namespace {

/// Limits, in lines, for groups whose end nothing marks.
constexpr std::size_t longest_frame = 12, longest_exception = 8, longest_panic = 4,
                      longest_flat_error = 20, longest_flat_warning = 12, longest_indented = 200;

bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> starts) {
    return std::ranges::any_of(starts,
                               [&](std::string_view start) { return text.starts_with(start); });
}

/// Such as "KeyError: 'x'". These need no traceback before them.
bool names_usual_exception(std::string_view text) {
    static const Pattern name(R"((?:[\w.]+(?:Error|Exception)|Exception)(?::\s|:?$))");
    return name.length_at_start(text) > 0;
}

/// Such as "pkg.BackendUnavailable" or "socket.timeout: timed out".
bool may_name_exception(std::string_view text) {
    static const Pattern name(
        R"((?:\w+\.)*_?[A-Z]+[a-z]\w*(?::\s|:?$)|(?:\w+\.)+\w*(?:error|timeout): )");
    return name.length_at_start(text) > 0 && !has_text(text.substr(0, text.find(':')), "Warning");
}

} // namespace

const char* const Nesting::openings =
    R"(", line |most recent call last|another exception occurred|Error:|AssertionError|Exception|)"
    R"(CMake (?:Error|Warning|Deprecation)|(?:Deprecation|User)Warning: |panicked at|)"
    R"(Meson encountered an error)";

void Nesting::follow() {
    Line& line = window_[window_.end() - 1];
    if (!line.bare().empty()) {
        if (opens(line)) return;
        ++length_;
        if (!continues(line)) group_ = Group::none;
    }
    if (!is_in_group()) return;
    const bool is_message = group_ == Group::exception || group_ == Group::cmake_error ||
                            group_ == Group::meson_error || group_ == Group::panic;
    line.part = is_message ? Part::message : Part::quoted;
    line.head = head_;
}

bool Nesting::opens(Line& line) {
    const std::string_view text = line.bare();
    if (text.starts_with("During handling of the above exception")) {
        mark_caught();
        open(Group::none, line, Part::quoted);
    } else if (text.starts_with("Traceback (most recent call last)")) {
        last_exception_.reset();
        open(Group::frame, line, Part::traceback);
    } else if (text.starts_with("File \"") && has_text(text, "\", line ")) {
        open(Group::frame, line, Part::quoted);
    } else if (names_usual_exception(text) ||
               (group_ == Group::frame && line.margin() <= margin_ && may_name_exception(text))) {
        open(Group::exception, line, Part::exception);
        last_exception_ = head_;
    } else if (text.starts_with("CMake Error")) {
        open(Group::cmake_error, line, Part::message);
    } else if (text.starts_with("Meson encountered an error")) {
        open(Group::meson_error, line, Part::message);
    } else if (starts_with_any(text, {"CMake Warning", "CMake Deprecation Warning"})) {
        open(Group::cmake_warning, line, Part::quoted);
    } else if (has_text(text, "DeprecationWarning: ") || has_text(text, "UserWarning: ")) {
        open(Group::python_warning, line, Part::plain);
    } else if (text.starts_with("thread '") && has_text(text, " panicked at ")) {
        open(Group::panic, line, Part::message);
    } else {
        return false;
    }
    return true;
}

void Nesting::open(Group group, Line& line, Part part) {
    group_ = group;
    line.part = part;
    line.head = head_ = window_.end() - 1;
    margin_ = line.margin();
    length_ = 0;
    is_indented_ = false;
}

bool Nesting::continues(Line& line) {
    const std::string_view text = line.bare();
    // No line of source starts like this, and each wrapper's next words do.
    const bool is_report =
        starts_with_any(text, {"[end of output]", "error: ", "ERROR", "note: ", "hint: ", "WARNING",
                               "make: ", "make[", "ninja: ", "FAILED: ", "Error: ", "TESTS FAILED",
                               "The above exception"});
    switch (group_) {
    case Group::none: return false;
    case Group::frame:
        // Without indentation, a frame has one line of source, and one that marks a part of it.
        return !is_report &&
               (line.margin() > margin_
                    ? length_ <= longest_frame
                    : text.find_first_not_of("^~ ") == std::string_view::npos ||
                          (length_ == 1 && line.margin() == margin_ && !has_text(text, ": ")));
    case Group::exception:
        return !is_report && line.margin() >= margin_ && length_ <= longest_exception;
    case Group::panic: return !is_report && length_ <= longest_panic;
    case Group::meson_error: return length_ == 1;
    case Group::cmake_error: return continues_cmake(line, longest_flat_error);
    case Group::cmake_warning:
        return continues_cmake(line, has_text(to_lower(text), "error") ? 0 : longest_flat_warning);
    case Group::python_warning:
        return !is_report && (line.margin() > margin_ || text == "!!") &&
               length_ <= longest_indented && !has_text(text, "error");
    }
    return false;
}

bool Nesting::continues_cmake(Line& line, std::size_t longest_flat) {
    const std::string_view text = line.bare();
    if (line.margin() > margin_) {
        is_indented_ = true;
        return length_ <= longest_indented;
    }
    if (starts_with_any(text, {"Call Stack", "This warning is for project"})) return true;
    return !is_indented_ && length_ <= longest_flat &&
           !starts_with_any(text, {"-- ", "[", "make", "ninja", "error: ", "ERROR"});
}

void Nesting::mark_caught() {
    if (!last_exception_ || *last_exception_ + Window::reach < window_.end()) return;
    for (std::size_t place = *last_exception_; place < window_.end(); ++place)
        window_[place].was_caught = true;
}

} // namespace megabuild::diagnose
