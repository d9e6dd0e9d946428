#pragma once

#include "base/text.hpp"

/// Predicts whether a build's paths fit Windows' limits. The folder names that it assumes must be
/// those that the workspace and the engine use.
namespace megabuild::place {

/// What decides the lengths of a build's paths on Windows. Text, so that any system can ask.
struct WindowsBuild {
    std::string project;
    /// The longest name among its packages, which the engine names its folder after.
    std::string package;
    /// The longest path in the source, from its top. Empty if it is not known.
    std::string longest_source;
    std::string build_root = "D:\\b";
};

struct PathBudget {
    /// The folders that hold the source and CMake's build tree.
    std::string work_folder, build_tree;
    /// The characters that are left below each, under MAX_PATH and under CMake's limit for objects.
    /// May be negative.
    int source_room = 0, object_room = 0;
    /// What will not fit, in sentences. Empty if the budget holds.
    Strings problems;
};

PathBudget windows_path_budget(const WindowsBuild& build);

/// The length of UTF-8 text as Windows counts it, in UTF-16 units.
int windows_length(std::string_view text);

} // namespace megabuild::place
