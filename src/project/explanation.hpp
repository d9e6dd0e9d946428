#pragma once

#include "project/project.hpp"

/// What `matrix --explain` says of a variant key: where its values come from, in the user's own
/// files, and why it splits jobs or not.
namespace megabuild::project {

struct ExplainedValue {
    std::string text;
    Position origin;
    /// Why no job has it, or nothing.
    std::string left_out;
};

/// The place in the spec behind one in a generated file, or else that place.
Position in_users_files(const Project& project, const Position& position);
std::vector<ExplainedValue> explained_values(const Project& project, const plan::Explanation& found,
                                             const std::string& key);
/// Words that follow "It".
std::string split_reason(const plan::Explanation& found, const std::string& key);
/// "a, b and c"
std::string listed(Strings names);

} // namespace megabuild::project
