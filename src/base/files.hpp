// Reads and replaces whole files. A file that a user wrote is read through one of the functions
// with a size limit, so that no input can exhaust the memory.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace megabuild {

using Path = std::filesystem::path;

/// The most bytes that a user's file may have.
inline constexpr std::uintmax_t user_file_size_limit = 16'000'000;

/// A file's bytes, however many. Throws InputError if it cannot be read.
std::string read_bytes(const Path& path);
/// The same for a user's file, which is also refused past the size limit.
std::string read_user_bytes(const Path& path);
/// A user's file in any encoding, with no byte-order mark and with `\n` line ends.
std::string read_script(const Path& path);
/// The same for a file that must be UTF-8.
std::string read_text(const Path& path);
/// Whether `path` is in `folder` once links and `..` are followed. Neither has to exist.
bool is_inside(const Path& folder, const Path& path);
/// Throws InputError unless it is.
void require_inside(const Path& folder, const Path& path);
/// Makes `to`, and its folder, as a hard link where the volume allows and otherwise as a copy.
void link_or_copy(const Path& from, const Path& to);
/// Replaces a file in one step, making its folder if needed.
void write_atomically(const Path& path, std::string_view content);

} // namespace megabuild
