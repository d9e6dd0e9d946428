#pragma once

#include "base/files.hpp"

namespace megabuild::state {

/// A path by which every conda client can read a local channel. micromamba cannot read one with a
/// space or other punctuation, so such a folder gets a link in the user's cache.
std::string channel_address(const Path& folder);

} // namespace megabuild::state
