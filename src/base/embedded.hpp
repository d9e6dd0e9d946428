#pragma once

#include <map>
#include <string_view>

/// The data files that are compiled into the program, so that it needs none beside it.
namespace megabuild {

/// The contents of `rules/`, `templates/` and `variants/`, by path from the project's root.
const std::map<std::string_view, std::string_view>& embedded_files();

} // namespace megabuild
