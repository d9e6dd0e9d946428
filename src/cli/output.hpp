#pragma once

#include "base/file_set.hpp"
#include "base/table.hpp"

#include <nlohmann/json_fwd.hpp>

/// A command's result, on standard output.
namespace megabuild::cli {

using Json = nlohmann::ordered_json;
using Changes = std::vector<FileSet::Change>;

void print_json(const Json& value);

/// Each change's path and kind, and with `as_diff` its difference.
Json changes_json(const Changes& changes, bool as_diff);
/// Lists the changes, then ends with a line such as "SUBJECT, 2 files changed".
void print_changes(const Changes& changes, const std::string& subject, bool as_diff);

} // namespace megabuild::cli
