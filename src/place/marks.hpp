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

/// sccache evicts any file in its folder, and `clean --all` removes it whole. Throws InputError
/// unless it is sccache's alone.
void check_cache_folder(const Folders& folders, const Path& feedstock);

/// Throws InputError if it cannot be made.
void make_folder(const Path& folder);
/// Whoever works in a folder holds a lock on this file.
Path lock_file(const Path& folder);

} // namespace megabuild::place
