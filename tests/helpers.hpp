#pragma once

#include "variant/stack.hpp"

/// A `conda_build_config.yaml` written with flow lists. At the end of a line they would be
/// selectors.
inline megabuild::variant::File config_file(const std::string& path, const std::string& text) {
    std::string guarded;
    for (const auto& line : megabuild::split_lines(text))
        guarded += line + (megabuild::has_text(line, "#") ? "\n" : " #\n");
    return {path, guarded};
}

/// The report of the InputError that an action throws, or "accepted".
template <class Action>
std::string refusal_of(const Action& action) {
    try {
        action();
    } catch (const megabuild::InputError& error) {
        return error.report();
    }
    return "accepted";
}
