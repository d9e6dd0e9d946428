#pragma once

#include "base/files.hpp"
#include "spec/spec.hpp"

#include <functional>

/// The files beside a spec that it names.
namespace megabuild::spec {

/// Reads a feedstock's spec. A patch or test script may be named from the feedstock or from
/// `recipe/`; in the result, every path is from the feedstock.
Spec read(const Path& feedstock, const Surroundings& surroundings = {});
/// The same, with these bytes in place of the file's.
Spec read(const Path& feedstock, const Surroundings& surroundings, const std::string& bytes);

/// Throws InputError if a source, patch, script or licence file is not there. It only warns of a
/// patch that some jobs do without, and passes over templated paths.
void check_files_exist(Spec spec, const Path& feedstock);

/// Whether a path is absolute on Unix or on Windows, so that a recipe is the same from both.
bool is_absolute_anywhere(std::string_view path);

/// What a path in a spec stands for. A repository is a `git` source that is not plainly an address.
enum class PathKind { source, repository, patch, test_script };

/// Calls `visit` for each such path, under any condition. It may change the path.
void for_each_path(Spec& spec, const std::function<void(yaml::Node& path, PathKind kind)>& visit);
/// The paths of one kind, from the feedstock. Some may hold templates.
Strings paths_of(Spec spec, PathKind wanted);

} // namespace megabuild::spec
