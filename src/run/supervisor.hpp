#pragma once

#include "run/scheduler.hpp"

namespace megabuild::run {

/// `execute`, with further tries for the stages that failed on the network.
/// Returns whether the time ran out, in which case what was unfinished is cancelled.
bool supervise(Stages& stages, Context& context, Observer& observer, Clock::time_point deadline);

/// Calls `work` again while it throws a Failure that came from the network, a few times.
void retry_on_network(const std::function<void()>& work, const Path& feedstock,
                      Clock::time_point deadline,
                      const std::function<void(const std::string&)>& notice);

} // namespace megabuild::run
