#pragma once

#include "spec/generated.hpp"

/// conda-forge's bot knows nothing of specs. For a new release it sets the version and the source's
/// checksums in `recipe/recipe.yaml`, and for any rebuild the build number. The recipe's header has
/// a checksum of each of those values and one of all the rest. So a bot's update can be told from
/// other edits even after the spec, the pinning or megabuild has changed.
namespace megabuild::spec {

/// The bot takes the first key of `context` that has one of these names for the build number.
inline const Strings bot_number_keys{"build_number", "number", "build"};

/// The checksums for the header of a `recipe.yaml` with this body.
std::string checksums_of_parts(const std::string& body);

/// Nothing if the recipe on disk is as megabuild wrote it, has any other edit, or disagrees with a
/// value that was changed in the spec too.
std::optional<BotUpdate> find_bot_update(const Path& feedstock, const Generated& generated);

/// One line that names what the spec takes over. Empty if it takes nothing.
std::string bot_update_text(const Generated& generated);

} // namespace megabuild::spec
