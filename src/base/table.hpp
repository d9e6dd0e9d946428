#pragma once

#include "base/text.hpp"

namespace megabuild {

/// Rows of cells as lines of text, in aligned columns.
std::string table(const std::vector<Strings>& rows);

} // namespace megabuild
