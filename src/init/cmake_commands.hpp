// Splits a CMake file into its commands, for `megabuild init` to look through.
#pragma once

#include "base/text.hpp"

namespace megabuild::init {

/// One call, with its arguments unquoted.
struct CMakeCommand {
    /// In lower case.
    std::string name;
    Strings arguments;

    /// The argument after a keyword, or nothing.
    std::string after(std::string_view keyword) const;
};

/// The commands of a CMake file, in every branch. Nothing is evaluated.
std::vector<CMakeCommand> cmake_commands(std::string_view text);

} // namespace megabuild::init
