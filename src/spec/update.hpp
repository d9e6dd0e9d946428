#pragma once

#include "base/file_set.hpp"
#include "spec/generated.hpp"

/// Brings a feedstock's `recipe/` up to date, and loses nothing that a person wrote there.
namespace megabuild::spec {

/// Adds the writes and removals to `files`, and the spec if it takes over a bot's update. A file
/// that megabuild did not write is an InputError that shows the difference. So is one that was
/// edited since, unless `force` is set; that error names the spec keys to change. Neither is an
/// error in a preview, which must not be committed.
void update_recipe(FileSet& files, const Path& feedstock, const Generated& generated, bool force,
                   bool is_preview = false);

/// The error with which `update_recipe` would stop without `force`, if any.
std::optional<InputError> refusal_to_update(const Path& feedstock, const Generated& generated);

} // namespace megabuild::spec
