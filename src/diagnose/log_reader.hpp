// Cuts a log of any size into lines, in a fixed amount of memory. Line ends may be LF, CRLF or CR.
#pragma once

#include <functional>
#include <iosfwd>
#include <string_view>

namespace megabuild::diagnose {

/// Takes a line's number, from 1, and its text, which is valid only during the call.
using LineHandler = std::function<void(std::size_t number, std::string_view text)>;

/// Streams a log in UTF-8, or in UTF-16 with a byte-order mark, without its colour codes and empty
/// lines. A long line, and one that a progress bar redrew, arrives in several pieces with one
/// number. Throws InputError for an archive.
void read_lines(std::istream& log, const LineHandler& handle);

} // namespace megabuild::diagnose
