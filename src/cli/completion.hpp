#pragma once

#include "base/text.hpp"

#include <map>

/// Shell completion. A shell's script asks megabuild at each Tab, so it never goes out of date.
namespace megabuild::cli {

/// The first argument of such a question. The words before the cursor follow, the last one
/// unfinished.
inline const std::string completion_request = "--complete";

/// A flag or a positional argument of a command.
struct Parameter {
    /// Its spellings, with their dashes.
    Strings flags;
    bool takes_value = false;
    /// As the help shows it, with any choices in braces.
    std::string type;
};

/// The parameters of each command, and under "" those of megabuild itself.
using Grammar = std::map<std::string, std::vector<Parameter>>;

/// Prints what the last word can become, one to a line. With no line, the shell offers files.
int print_completions(const Grammar& grammar, Strings words);
int print_completion_script(const std::string& shell);

} // namespace megabuild::cli
