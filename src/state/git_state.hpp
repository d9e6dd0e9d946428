#pragma once

#include "base/files.hpp"

#include <optional>

/// What a build can learn from git, as text that changes when the answers would. The files of
/// `.git` will not do for that: `git status`, `git fetch` and `git gc` all rewrite them.
namespace megabuild::state {

/// A checkout's commit, branch, tags and index, and whether it is dirty. Nothing if git cannot
/// read it.
std::optional<std::string> checkout_state(const Path& folder);

/// The commit that a revision names in a repository, with the tags that lead up to it. A repository
/// on another machine is followed in a copy of its commits in the user's cache. Throws Failure if
/// it cannot be read.
std::string revision_state(const std::string& repository, const std::string& revision);

} // namespace megabuild::state
