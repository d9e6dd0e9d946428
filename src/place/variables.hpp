#pragma once

#include "base/text.hpp"
#include "place/parts.hpp"

/// The environment variables that point other tools at the chosen folders, and their spelling for
/// each shell and CI service.
namespace megabuild::place {

using Variables = std::map<std::string, std::string>;

/// What leads the engines, the compilers, sccache and a later `megabuild build` to these folders.
Variables variables_for(const Folders& folders);
/// The three names that programs know a temp folder by.
Variables temp_variables(const Path& folder);

inline const Strings variable_formats{"sh", "cmd", "powershell", "github", "azure"};

/// Lines that set the variables. Throws InputError for a value that the format cannot carry.
std::string variables_text(const Variables& variables, const std::string& format);

} // namespace megabuild::place
