#pragma once

#include "base/url.hpp"
#include "os/process.hpp"

namespace megabuild::engine {

/// Lets a rattler-build command reach channels whose addresses hold secrets. The engine writes each
/// address that it is given into its log and into the package, so it is given the bare ones. A
/// token reaches it as a mirror of its channel, and a password in a file of logins. Both files go
/// into `private_folder`. Throws InputError for two logins on one host.
void add_credentials(os::Command& command, const std::vector<Url>& channels,
                     const Path& private_folder);

} // namespace megabuild::engine
