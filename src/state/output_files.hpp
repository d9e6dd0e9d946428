#pragma once

#include "base/files.hpp"
#include "base/text.hpp"

#include <functional>
#include <map>

namespace megabuild::state {

/// Tells the user of something that a build did unasked.
using Notify = std::function<void(const std::string&)>;

/// The list of the files that megabuild made in an output folder. Only those are ever replaced or
/// removed. The folder's `.gitignore` and `.condapackageignore` name them and nothing else, so that
/// neither git nor a source takes them, and no file of the user's is hidden. Paths start at the
/// output folder.
class OutputFiles {
public:
    /// Changes nothing yet.
    OutputFiles(Path folder, const Notify& notify);

    /// Makes way for a file that is about to be written, and gives its full path. One of ours is
    /// removed, and any other is moved aside.
    Path claim(const std::string& path);
    /// Notes a claimed file's checksum, so that a later edit of the user's shows.
    void seal(const std::string& path);
    /// Replaces a file in one step, and gives its full path. Another's is copied aside first.
    Path write(const std::string& path, const std::string& text);
    /// Removes a file of ours, and moves any other aside.
    void clear(const std::string& path);
    /// Moves a file to `.megabuild/replaced/`, and says so.
    void move_aside(const std::string& path, bool keep_in_place = false);
    /// Adds to the list a package, whose checksum is the journal's to keep.
    void list_package(const std::string& path);

private:
    bool is_ours(const std::string& path) const;
    void save();

    const Path folder_;
    const Notify& notify_;
    /// The checksum of each, which is empty while the file is being written.
    std::map<std::string, std::string> files_;
};

/// Throws InputError if one of these files is there, in a folder that megabuild never used.
void refuse_to_displace(const Path& folder, const Strings& paths);

/// What megabuild keeps in a folder, if that is an output folder. Throws InputError for one whose
/// ignore file, from an earlier release, hides the user's own files too.
Strings output_files_in(const Path& folder);

} // namespace megabuild::state
