#pragma once

#include "base/text.hpp"

namespace megabuild::state {

/// `*` and `?` stay within a folder, `**` does not, and `[a-z]` is one of a set.
bool glob_matches(std::string_view glob, std::string_view path);

/// Rules in the form of `.gitignore`, from the folders on the way down to a file.
class IgnoreRules {
public:
    /// `folder` is the file's folder, from the top of the tree, and ends in a slash unless it is
    /// empty.
    void add(const std::string& folder, std::string_view file_text);
    /// What the last rule that matches says, or nothing if none does.
    std::optional<bool> ignores(const std::string& path, bool is_folder) const;

private:
    struct Rule {
        std::string folder, glob;
        bool negated, folders_only;
    };

    std::vector<Rule> rules_;
};

} // namespace megabuild::state
