#pragma once

#include "base/files.hpp"
#include "base/text.hpp"

/// Every message of megabuild's, apart from a command's result. Messages go to standard error, and
/// during a build also to a debug log that a bug report can attach.
namespace megabuild::log {

/// Shows debug messages on standard error too.
void set_verbose(bool verbose);
/// Writes the messages so far, and all later ones, to a file, with their times and levels.
void keep_in(const Path& file);
/// From now on these never stand in a message.
void hide(const Strings& secrets);

void debug(std::string_view message);
void note(std::string_view message);
void warn(std::string_view message);
/// The message names its own place and kind, as InputError::report does.
void error(std::string_view message);

} // namespace megabuild::log
