#pragma once

#include "run/runner.hpp"

#include <array>

namespace megabuild::run {

struct Limits {
    Time deadline = Time::max();
    /// No test runs beside a compile, or beside another test.
    bool one_at_a_time = false;
};

/// The pauses before each further try of something that failed on the network.
inline constexpr std::array<std::chrono::seconds, 3> network_pauses{
    std::chrono::seconds(2), std::chrono::seconds(15), std::chrono::seconds(60)};

/// `retry` counts from 0.
std::string network_notice(const std::string& subject, std::size_t retry);

/// Runs every waiting task that can run, until all have ended. A failure stops only what needs it.
/// An interrupt, the deadline, or a disk that is nearly full cancels the rest. Returns whether it
/// was the deadline.
bool schedule(Tasks& tasks, Runner& runner, const Listeners& listeners, Limits limits);

} // namespace megabuild::run
