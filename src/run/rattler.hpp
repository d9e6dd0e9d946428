#pragma once

#include "os/process.hpp"
#include "run/journal.hpp"

#include <nlohmann/json_fwd.hpp>

/// What megabuild assumes of rattler-build: its command line, its rendered JSON and its private
/// folders.
namespace megabuild::run::rattler {

inline const std::string tested_version = "0.63";

struct Engine {
    Path program;
    /// In the order of priority.
    Strings channels;
    std::string platform;
    /// The CUDA version to solve for, whether or not this machine has a driver, or empty.
    std::string cuda;
    /// The variants have `channel_sources`, beside which a build takes no channel.
    bool variants_name_channels = false;

    /// Builds a recipe's outputs that `folder` does not hold yet, at a stable path and without
    /// their tests.
    os::Command build(const Path& recipe, const Path& folder, const Path& temp) const;
    /// Builds and tests all of a recipe's outputs for the variants in a job's file.
    os::Command build_and_test(const Path& recipe, const Path& job_file, const Path& folder,
                               const Path& temp) const;
    os::Command test(const Path& package, const Path& temp) const;
    /// Prints the evaluated outputs as JSON. `folder` is a channel that comes first in a solve.
    os::Command render(const Path& recipe, const Path& folder, bool with_solve) const;

private:
    os::Command command(const Strings& arguments, const Path& temp) const;
};

/// The engine's closing error message, without the progress before it.
std::string closing_error(const std::string& output);
/// A rendered output's path in a channel.
std::string package_of(const nlohmann::json& output);
/// The packages that a rendered output was solved to.
Solve solve_of(const nlohmann::json& output);

/// The place where the engine compiles, under its output folder.
Path build_folder(const Path& folder);
/// The place where it keeps staging trees.
Path tree_cache(const Path& folder);
/// Where the CMake tree of a staging tree lies. With no name, where the core stage leaves it.
Path parked_tree(const Path& folder, const std::string& name = "");
/// The names of the staging trees under its output folder, whole or not.
Strings trees(const Path& folder);
/// Whether the engine would restore this tree. Throws Failure if it is in a layout that we do not
/// know.
bool tree_is_whole(const Path& folder, const std::string& name);
void remove_tree(const Path& folder, const std::string& name);

} // namespace megabuild::run::rattler
