#pragma once

#include "state/digests.hpp"

/// Which files of a folder go into a build. One listing is both fingerprinted and copied, so that a
/// stage cannot receive a file that its fingerprint does not know.
namespace megabuild::state {

struct ListingRules {
    /// These follow rattler-build. `.gitignore` counts only inside a checkout, never from above
    /// the folder, and not in a checkout within that one.
    bool follows_gitignore = false, follows_package_ignore = false;
    /// megabuild's own folders, which are never part of a source.
    std::vector<Path> left_out;
    /// The feedstock's own files, which a source may hold. They are copied, and count through the
    /// rendered recipe alone.
    std::vector<Path> uncounted;
};

struct Listing {
    /// The folder that the paths start at.
    Path top;
    /// What decides whether a build is stale. It also covers what links lead to.
    Manifest counted;
    /// Each file, link, empty folder and `.git` that a copy holds.
    Manifest copied;
};

/// `source` may also be a single file, or missing.
Listing list_files(const Path& source, const ListingRules& rules, Digests& digests);

/// Makes `copy` hold exactly the listed files, with their times and modes, and touches only those
/// that differ. Returns false if one was edited since it was listed.
bool lay_out(const Listing& listing, const Path& copy);

} // namespace megabuild::state
