#pragma once

#include "base/files.hpp"

/// Checksums. SHA-1 is only for the names that must match those of conda's tools.
namespace megabuild {

/// Digests in lower-case hexadecimal.
std::string sha1(std::string_view bytes);
std::string sha256(std::string_view bytes);
std::string sha256_of_file(const Path& path);

} // namespace megabuild
