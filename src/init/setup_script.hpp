// Finds the literal settings in a `setup.py`, without running it.
#pragma once

#include "base/text.hpp"

#include <map>

namespace megabuild::init {

/// The strings of each `NAME = ...`, whether an argument or an assignment: one string, or those in
/// a list. A value that is computed has none. The first of a name counts.
std::map<std::string, Strings> setup_settings(const std::string& text);

} // namespace megabuild::init
