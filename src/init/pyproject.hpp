// Reads `pyproject.toml` with toml++, which no other file includes.
#pragma once

#include "base/text.hpp"

namespace megabuild::init {

/// What a `pyproject.toml` declares. Whatever it leaves out, or gives another type, is empty.
struct Pyproject {
    std::string name, version, description, python_versions;
    /// The licence's name or text, but not the name of its file.
    std::string license;
    /// The module that builds the wheel, such as "scikit_build_core.build".
    std::string backend;
    Strings build_requirements;
    /// Nothing if they are left to `setup.py`.
    std::optional<Strings> run_requirements;
};

/// Throws InputError if the text is not TOML. `file` names it in the message.
Pyproject parse_pyproject(const std::string& text, const std::string& file);

} // namespace megabuild::init
