// What the rules saw in a log, and how that becomes findings. Its size depends on the number of
// rules, and not on the length of the log.
#pragma once

#include "diagnose/message.hpp"
#include "diagnose/rules.hpp"

namespace megabuild::diagnose {

/// What one rule matched in a stretch of a log.
struct Sighting {
    static constexpr std::size_t most_quotes = 4;

    const Rule* rule = nullptr;
    std::size_t count = 0;
    /// The first few lines, and the lines around the very first.
    std::vector<Quote> quotes, excerpt;
    Captures captures;
    /// Of the very first line.
    Message message;
    /// The place at which its latest message starts. A message counts once.
    std::size_t last_head = 0;
    /// It is a Python exception that was handled.
    bool was_caught = false;
    /// The build went on to another step, and no wrapper had reported a failure.
    bool was_passed = false;

    std::size_t line() const { return quotes.front().line; }
    /// Its rule's, unless the log names one.
    const std::string& kind() const;
};

/// A few sightings for each rule on either side of the last report of success, in the order of
/// their first lines.
struct Evidence {
    std::vector<Sighting> before_success, since_success;
    /// Lines that no rule takes for errors, from before the first wrappers' reports and the log's
    /// end, the likeliest first. One counts only if an explanation knows it.
    std::vector<Sighting> suspects;
    /// The rules that they point to.
    const RuleBook* book = nullptr;
};

/// Picks the root cause, and folds under it what only follows from it.
Findings weigh(const Evidence& evidence);

} // namespace megabuild::diagnose
