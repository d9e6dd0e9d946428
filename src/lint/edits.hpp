#pragma once

#include "lint/finding.hpp"

#include <map>

/// Makes the edits of `--fix`. Every byte outside an edited line stays as it is, and an edited line
/// keeps its file's line end.
namespace megabuild::lint {

class Editor {
public:
    /// Makes the edits of these findings, and returns those that it made. It leaves out one that
    /// overlaps another, or whose lines have changed since they were read.
    Findings apply(const Findings& findings);
    /// Puts back each file as it was before its first edit.
    void undo() const;

private:
    /// Bytes by path.
    std::map<std::string, std::string> originals_;
};

} // namespace megabuild::lint
