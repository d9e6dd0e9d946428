#pragma once

#include "engine/engine.hpp"

/// Finds the programs that a build needs, and checks their versions.
namespace megabuild::engine {

/// Throws InputError, with the way to install it, if the program is not on PATH.
Path required_program(const std::string& name);

/// The version of a program on PATH. Throws InputError if it is older than the series `oldest`,
/// and warns if it is newer than the series `newest`.
std::string checked_version(const std::string& name, const std::string& oldest,
                            const std::string& newest);

/// Gives the prefix of an environment of that name which holds that spec, and installs it if need
/// be.
using Install = std::function<Path(const std::string& name, const std::string& spec)>;

/// The rattler-build that can test Windows packages on Linux, or empty if `usual` can.
Path engine_for_wine(const Program& usual, const Install& install);

/// The engine that builds a recipe of this format. conda-build is installed if it is not on PATH.
Program find_engine(recipe::Format format, const Install& install);

} // namespace megabuild::engine
