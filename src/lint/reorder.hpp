#pragma once

#include "lint/finding.hpp"
#include "lint/text_file.hpp"

namespace megabuild::lint {

/// The edit that puts a map's entries in this order. Each takes along the comments just above it,
/// while the empty lines between them, and entries that `order` lacks, stay where they are. Nothing
/// if moving lines might change what they mean.
std::optional<Edit> reordering(const TextFile& file, const yaml::Node& map, const Strings& order);

} // namespace megabuild::lint
