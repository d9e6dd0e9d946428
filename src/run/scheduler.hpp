#pragma once

#include "run/context.hpp"
#include "run/stage.hpp"

namespace megabuild::run {

/// Is told what happens, and decides how it looks.
class Observer {
public:
    virtual ~Observer() = default;
    virtual void started(const Stage& stage) = 0;
    virtual void ended(const Stage& stage) = 0;
    /// The running stages have new measurements.
    virtual void progressed() = 0;
    virtual void notice(const std::string& message) = 0;
};

/// Runs every waiting stage that can run. A failure stops only what needs it. An interrupt, the
/// deadline, or a disk that is nearly full cancels the rest.
void execute(Stages& stages, Context& context, Observer& observer, Clock::time_point deadline);

} // namespace megabuild::run
