#pragma once

/// The order in which conda-build builds the outputs of a `meta.yaml`.

#include "recipe/reader.hpp"

namespace megabuild::recipe::v0 {

/// Puts each output after those that it requires, and otherwise keeps the order. Throws InputError
/// on a cycle.
void sort_by_dependencies(std::vector<Rendered>& outputs, const std::string& platform);

} // namespace megabuild::recipe::v0
