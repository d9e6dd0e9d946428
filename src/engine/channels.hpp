#pragma once

#include "engine/engine.hpp"

/// The channels that an engine searches, and the one that it fills.
namespace megabuild::engine {

/// The variant key in which a pinning names its channels. It is part of each package's hash.
inline const std::string channels_key = "channel_sources";

/// The user's channels, then those of the job's variants or else conda-forge.
std::vector<Url> channels_for(const std::vector<Url>& given, const plan::Job& job);
/// The job with these channels in `channel_sources`, if it has that key. No secret goes with them.
plan::Job with_channels(plan::Job job, const std::vector<Url>& channels);

/// Leaves in an engine's own channel only these packages, which it then takes for finished.
void stock_channel(const Path& engine_folder, const std::string& platform,
                   const PackageFiles& packages);
/// The packages that an engine's own channel lists.
std::vector<Package> indexed_packages(const Path& engine_folder, const std::string& platform);

} // namespace megabuild::engine
