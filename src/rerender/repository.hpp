// Runs git for a feedstock. Paths count from the feedstock's folder, which may lie anywhere in the
// repository.
#pragma once

#include "os/process.hpp"

namespace megabuild::rerender {

/// The git repository around a feedstock, seen through one index.
class Repository {
public:
    /// Nothing if the folder is in no repository, or git is not installed.
    static std::optional<Repository> around(const Path& folder);

    /// The same repository with another index file, so that the user's staged work plays no part.
    Repository with_index(const Path& index) const;

    /// The git command with these arguments.
    os::Command command(const Strings& arguments) const;
    /// What the command prints, or nothing if it fails.
    std::optional<std::string> ask(const Strings& arguments) const;
    /// What the command prints. Throws Failure, with git's own words, if it fails.
    std::string run(const Strings& arguments) const;

    /// Whether the last commit has the file just as it is on disk.
    bool has_committed(const std::string& path) const;
    /// A file's bytes in the index, or nothing if it is not there.
    std::optional<std::string> staged_text(const std::string& path) const;
    /// The folder in which git keeps its own files.
    const Path& git_folder() const { return git_folder_; }

private:
    Repository() = default;

    /// The program, the folder and the variables that every command starts with.
    os::Command start_;
    Path git_folder_;
};

} // namespace megabuild::rerender
