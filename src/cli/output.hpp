#pragma once

#include "base/file_set.hpp"
#include "base/table.hpp"

#include <nlohmann/json_fwd.hpp>

namespace megabuild::project {
struct Project;
} // namespace megabuild::project

/// A command's result, on standard output.
namespace megabuild::cli {

using Json = nlohmann::ordered_json;
using Changes = std::vector<FileSet::Change>;

void print_json(const Json& value);

/// Each change's path and kind, and with `as_diff` its difference.
Json changes_json(const Changes& changes, bool as_diff);
/// A line for each change, or with `as_diff` its difference. A `check` only would make them.
void print_changes(const Changes& changes, bool check, bool as_diff);
/// A line such as "SUBJECT, 2 files changed".
void print_total(const Changes& changes, const std::string& subject, bool check);

/// Says what the spec takes over from a bot's update, and after a `check` also what would be
/// refused.
void tell_of_edits(const project::Project& project, bool check, bool force);

} // namespace megabuild::cli
