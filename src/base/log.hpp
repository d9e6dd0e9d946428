#pragma once

#include <string_view>

/// Messages on standard error, apart from a command's result.
namespace megabuild::log {

void set_verbose(bool verbose);
void debug(std::string_view message);
void note(std::string_view message);
void warn(std::string_view message);

} // namespace megabuild::log
