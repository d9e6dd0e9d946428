#pragma once

#include "base/text.hpp"

#include <map>

namespace megabuild::init {

/// The quoted texts of each `NAME = ...` in a `pyproject.toml` or a `setup.py`, by a name such as
/// "project.version". A value that is computed has none. The first of a name counts.
std::map<std::string, Strings> quoted_settings(const std::string& text, bool with_sections);

} // namespace megabuild::init
