#pragma once

#include <string>

/// The examples in `--help`. Every command must have some.
namespace megabuild::cli {

/// The end of a command's help, or of the program's for an empty name.
std::string examples_for(const std::string& command);

} // namespace megabuild::cli
