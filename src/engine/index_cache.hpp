#pragma once

#include "base/files.hpp"

/// A cache folder for rattler-build in which the indexes of channels stay as a run first fetched
/// them. Each stage is an engine of its own, and would otherwise fetch or hash them again.
namespace megabuild::engine {

/// For the start of a run. The packages stay in `package_cache`, and are shared through a link.
void open_index_cache(const Path& folder, const Path& package_cache);
/// Makes the engine trust the indexes that it has fetched since then.
void hold_indexes(const Path& folder);

} // namespace megabuild::engine
