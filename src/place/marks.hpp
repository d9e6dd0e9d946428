#pragma once

#include "base/files.hpp"
#include "place/parts.hpp"

#include <optional>

/// megabuild deletes only folders that it made, and knows them by a file that it leaves in each.
namespace megabuild::place {

/// Makes a folder and marks it as a feedstock's. Throws InputError if it cannot be made, or holds
/// others' files.
void claim_folder(const Path& folder, const Path& feedstock);
/// The feedstock that a marked folder last served. Nothing for any other folder, and for a link to
/// a marked one.
std::optional<Path> marked_for(const Path& folder);
/// Removes all but the mark and the lock, so that a removal that is cut short can be taken up
/// again.
void empty_marked_folder(const Path& folder);

/// megabuild's marked folder for the compiler cache: the one that was chosen if megabuild makes or
/// made it, and otherwise one inside it.
Path own_cache_folder(const Path& chosen);
/// sccache deletes any file in its folder when it needs room, so it is given only this one.
inline Path objects_folder(const Path& own_cache) {
    return own_cache / "objects";
}
/// `claim_folder` for the result of `own_cache_folder`.
void claim_cache_folder(const Path& folder, const Path& feedstock);
/// Removes the objects and the mark, and the folder unless the user has put files there.
void remove_cache_folder(const Path& folder);
/// Throws InputError if the cache's folder holds the feedstock or another of the folders.
void check_cache_folder(const Folders& folders, const Path& feedstock);

/// Throws InputError if it cannot be made.
void make_folder(const Path& folder);
/// Whoever works in a folder holds a lock on this file.
Path lock_file(const Path& folder);

} // namespace megabuild::place
