#pragma once

#include "os/process.hpp"

namespace megabuild::run {

/// Finds a program that a build needs. Throws InputError, with the way to install it.
Path required_program(const std::string& name);

/// Throws InputError if the program is missing, or older than `tested`, such as "0.63". Gives a
/// warning for a later series, which may work, and otherwise nothing.
std::string check_version(const std::string& name, const std::string& tested);

/// Writes a script, which the command then finds before any other program of its name.
void put_first_on_path(os::Command& command, const Path& script, const std::string& text);

} // namespace megabuild::run
