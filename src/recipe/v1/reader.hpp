#pragma once

/// The reader of `recipe.yaml`. Where releases of rattler-build differ, it follows 0.74.

#include "recipe/reader.hpp"

namespace megabuild::recipe::v1 {

/// Reads the folder's `recipe.yaml` as rattler-build does.
std::unique_ptr<Reader> open(const Folder& folder);

} // namespace megabuild::recipe::v1
