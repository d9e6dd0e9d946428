#pragma once

#include "base/files.hpp"

#include <functional>
#include <map>

/// Tar files and conda packages. Every function throws Failure if it cannot read or write one.
namespace megabuild::archive {

/// Writes a folder's contents as a tar file. It keeps modes, links and exact times, by which Ninja
/// knows a finished tree, and which a zip file or a CI artifact would lose.
void pack(const Path& folder, const Path& archive);
/// Unpacks a tar file into a folder, and refuses a member that would land outside it.
void unpack(const Path& archive, const Path& folder);

/// The contents of the files in a conda package's `info/` that `is_wanted` picks, by path.
std::map<std::string, std::string>
package_info(const Path& package, const std::function<bool(const std::string&)>& is_wanted);

} // namespace megabuild::archive
