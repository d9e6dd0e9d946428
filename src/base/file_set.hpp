// Changes several files as one step, so that a command that fails leaves a checkout as it was. The
// caller decides which files it may replace or remove.
#pragma once

#include "base/files.hpp"

#include <map>
#include <optional>
#include <vector>

namespace megabuild {

/// Writes and removals under one folder, which happen all together or not at all. A path that leads
/// out of the folder is refused.
class FileSet {
public:
    /// One file before and after. A missing side means that the file is absent.
    struct Change {
        std::string path;
        std::optional<std::string> before, after;

        /// "added", "changed" or "removed".
        std::string_view verb() const;
        /// In the unified format.
        std::string diff() const;
    };

    explicit FileSet(Path root) : root_(std::move(root)) {}

    /// `path` counts from the folder, with `/` between its parts.
    void write(const std::string& path, std::string content) { wanted_[path] = std::move(content); }
    /// Has no effect on a file that is also written.
    void remove(const std::string& path) { wanted_.try_emplace(path); }

    /// Those to write or remove, whether or not that changes them.
    std::vector<std::string> paths() const;
    /// What `commit` would do, by path. A file that differs only in CRLF or a byte-order mark is
    /// unchanged.
    std::vector<Change> changes() const;
    /// Applies the changes and returns them. After a failure every file is as it was.
    std::vector<Change> commit() const;

private:
    Path root_;
    std::map<std::string, std::optional<std::string>> wanted_;
};

} // namespace megabuild
