// Finds the file that brought a variant key's value in, or took it away.
#pragma once

#include "project/project.hpp"

namespace megabuild::rerender {

/// Each answer is "the migration NAME", "the pinning", a file of the feedstock, or empty if today's
/// files do not tell. The variant files are read at the first question.
class Causes {
public:
    explicit Causes(const project::Project& project) : project_(project) {}

    std::string of_new(const std::string& platform, const std::string& key,
                       const std::string& value);
    std::string of_lost(const std::string& platform, const std::string& key,
                        const std::string& value);

private:
    const std::vector<variant::Change>& history(const std::string& platform,
                                                const std::string& key);
    std::string title_of(const Position& position) const;

    const project::Project& project_;
    std::optional<plan::Inputs> inputs_;
    std::map<std::string, variant::History> histories_;
};

} // namespace megabuild::rerender
