// Gathers the whole of what a tool said about one failure. Tools break a sentence over lines, and
// give its reason further down, so one line seldom names the cause.
#pragma once

#include "diagnose/diagnosis.hpp"
#include "diagnose/window.hpp"

namespace megabuild::diagnose {

/// Copies of lines, without their prefixes and margins.
struct Message {
    /// A line that a rule claimed and those that belong to it, in their order.
    std::vector<Quote> lines;
    /// That line and those around it, nearest first.
    Strings surroundings;
    /// The number of the line that gives the last "Caused by", or 0.
    std::size_t last_cause = 0;
    /// The two lines before the first of `lines`, nearest first.
    Strings lead;
};

Message message_at(Window& window, std::size_t place);

} // namespace megabuild::diagnose
