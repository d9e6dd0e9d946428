#pragma once

#include "engine/output.hpp"
#include "state/source_files.hpp"

#include <set>

namespace megabuild::state {

/// Which files in and beside a recipe's folder each section of the recipe can read. A script can
/// read any of them, apart from one that the recipe gives to another section, such as a test's
/// file, and that nothing in the script's reach mentions. Paths start at the recipe's folder.
class RecipeFiles {
public:
    /// `uncounted` are the files, and the folders, that count in another way.
    RecipeFiles(const Path& folder, const Strings& uncounted,
                const std::vector<engine::Output>& outputs, ListingRules rules, Digests& digests);

    struct Reach {
        Manifest files;
        /// The section's text, and that of the scripts among the files.
        std::string text;
    };

    Reach of_script(const engine::Section& script);
    /// For tests and descriptions, which can read only what they name.
    Reach of(const engine::Section& section);
    /// All that is in the folder.
    const Manifest& inside() const { return inside_; }

private:
    Strings matching(const engine::Section& section) const;
    void follow(const std::string& text, Reach& reach);
    void add_named_neighbours(Reach& reach);
    void add_path(const std::string& path, Reach& reach);
    void add_file(const std::string& path, const std::string& value, Reach& reach);

    const Path folder_;
    const ListingRules rules_;
    Digests& digests_;
    Manifest inside_;
    std::set<std::string> claimed_;
};

/// The caller's variables, with their values, that a script's templates can read through `env`.
/// The engine fills those in only when the script runs, so its rendered recipe does not show them.
Manifest variables_read_by(std::string text, const Manifest& environment);

} // namespace megabuild::state
