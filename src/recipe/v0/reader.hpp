#pragma once

/// The reader of `meta.yaml`. It must find the same outputs and used keys as conda-build.

#include "recipe/reader.hpp"

namespace megabuild::recipe::v0 {

/// Reads `meta.yaml`. The folder must outlive the reader.
std::unique_ptr<Reader> open(const Folder& folder);

} // namespace megabuild::recipe::v0
