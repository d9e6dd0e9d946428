#pragma once

/// Shares one platform's outputs out among jobs. The names and keys must be conda-smithy's, byte
/// for byte.

#include "plan/matrix.hpp"

namespace megabuild::plan {

/// The jobs that build one target's outputs, sorted by name and with `outputs` left empty.
std::vector<Job> split_into_jobs(const recipe::Rendering& rendering, const variant::Config& config,
                                 const Target& target, const Inputs& inputs);

} // namespace megabuild::plan
