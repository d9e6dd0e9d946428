#pragma once

/// What `--version` prints. CMake generates the definition.
namespace megabuild::cli {

/// The name, the version and the commit.
extern const char* const version_text;

} // namespace megabuild::cli
