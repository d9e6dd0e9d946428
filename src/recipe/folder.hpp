#pragma once

/// A recipe's files in memory, so that a reader treats a generated recipe and a hand-written one
/// alike.

#include <map>
#include <string>

namespace megabuild::recipe {

/// The text files of a recipe folder, read from disk or generated from a spec.
struct Folder {
    /// Stands before a file's name in messages.
    std::string path;
    /// Contents by path from the folder.
    std::map<std::string, std::string> files;

    /// A file's name in messages.
    std::string path_of(const std::string& name) const {
        return path.empty() ? name : path + "/" + name;
    }
};

} // namespace megabuild::recipe
