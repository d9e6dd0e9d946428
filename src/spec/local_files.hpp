#pragma once

#include "base/files.hpp"
#include "spec/spec.hpp"

#include <functional>

/// The files beside a spec that it names.
namespace megabuild::spec {

/// Reads a feedstock's spec. A patch or test script may be named from the feedstock or from
/// `recipe/`; in the result, every path is from the feedstock.
Spec read(const Path& feedstock);

/// Throws InputError if a source, patch, script or licence file is not there. Templated paths are
/// left to the engine.
void check_files_exist(const Spec& spec, const Path& feedstock);

/// Calls `visit` for each path of a source, patch or test script in a spec's tree.
void for_each_path(yaml::Node& root,
                   const std::function<void(yaml::Node& path, const std::string& kind)>& visit);

} // namespace megabuild::spec
