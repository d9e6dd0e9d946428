#pragma once

/// Every platform's noarch packages go to one folder of a channel. Two with one file name must
/// therefore be the same package, or users get whichever was uploaded first.

#include "recipe/reader.hpp"

namespace megabuild::plan {

/// Remembers the noarch packages of each platform in turn.
class NoarchFiles {
public:
    /// Warns of each package that has the file name of an earlier platform's, but other
    /// requirements or sources.
    void add(const recipe::Rendering& rendering, const std::string& platform);

private:
    /// The platform that had a file name first, and its package.
    std::map<std::string, std::pair<std::string, recipe::Output>> first_by_name_;
};

} // namespace megabuild::plan
