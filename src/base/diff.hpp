#pragma once

#include <string>
#include <string_view>

/// Shows how two texts differ, for `--check` and for refusals to replace a file.
namespace megabuild {

/// A unified diff with three lines of context, or nothing if the lines are equal.
std::string unified_diff(std::string_view before, std::string_view after,
                         std::string_view before_name, std::string_view after_name);

} // namespace megabuild
