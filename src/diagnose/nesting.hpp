// Works out which lines of a log belong together: a Python traceback and its chain, a CMake error,
// a Rust panic, a long warning. It must not count on indentation or on first lines, since wrappers
// change the one, and people who quote a log cut off the other.
#pragma once

#include "diagnose/window.hpp"

namespace megabuild::diagnose {

/// Sets each line's `part`, `head` and `was_caught`.
class Nesting {
public:
    /// Outside a group, only a line that this pattern may match needs `follow`.
    static const char* const openings;

    explicit Nesting(Window& window) : window_(window) {}

    bool is_in_group() const { return group_ != Group::none; }
    /// Takes the window's newest line.
    void follow();

private:
    enum class Group {
        none,
        frame,
        exception,
        cmake_error,
        cmake_warning,
        meson_error,
        python_warning,
        panic
    };

    /// Whether the line starts a group, which it then does.
    bool opens(Line& line);
    void open(Group group, Line& line, Part part);
    bool continues(Line& line);
    bool continues_cmake(Line& line, std::size_t longest_flat);
    /// Marks the lines from the last exception on.
    void mark_caught();

    Window& window_;
    Group group_ = Group::none;
    /// Of the group's first line.
    std::size_t head_ = 0, margin_ = 0;
    /// How many lines followed it, and whether any of them was indented further.
    std::size_t length_ = 0;
    bool is_indented_ = false;
    std::optional<std::size_t> last_exception_;
};

} // namespace megabuild::diagnose
