#pragma once

#include "base/text.hpp"

/// Lays out the tables that commands print.
namespace megabuild {

/// Rows of cells as lines of text, in aligned columns.
std::string table(const std::vector<Strings>& rows);

} // namespace megabuild
