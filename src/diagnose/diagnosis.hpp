// Names the root cause of a failed build from its log. This is the folder's entry: a log streams
// through `log_reader` into `scanner`, which follows its `nesting` and applies `rules`.
// `evidence` ranks what it saw, and `explainer` says why the chosen lines failed.
// Callers ask the functions at the end what a finding means, and never compare kinds.
#pragma once

#include "base/files.hpp"
#include "base/text.hpp"

#include <iosfwd>

namespace megabuild::diagnose {

/// A line of a log without prefixes and colours, as valid UTF-8. Numbers count from 1.
struct Quote {
    std::size_t line = 0;
    std::string text;
};

/// One cause of a failure, with the lines that show it and its fix.
struct Finding {
    /// Such as "disk-full", or "unknown" for an error that no rule explains.
    std::string kind;
    std::size_t line = 0;
    std::vector<Quote> excerpt;
    std::string cause, fix;
    /// The first few of the errors that fold under this one, and how many there are.
    std::vector<Quote> follow_ons;
    std::size_t follow_on_count = 0;
};

/// The root cause first. Empty for the log of a build that succeeded.
using Findings = std::vector<Finding>;

/// Applies megabuild's rules and those of the feedstock, which may have none.
/// Throws InputError if the log cannot be read or a rule is faulty.
Findings examine(const Path& log, const Path& feedstock);
Findings examine(std::istream& log, const Path& feedstock);

/// For a command that is known to have failed: if no rule finds an error, the finding quotes the
/// end of the log.
Findings examine_failure(const Path& log, const Path& feedstock);
/// A finding of the kind "unknown", with no line.
Finding unexplained(const std::string& cause);

/// Throws InputError if the feedstock has a faulty rule, which is better known before a build than
/// after.
void check_rules(const Path& feedstock);

/// Whether the root cause is a lack of memory, which fewer jobs may cure.
bool ran_out_of_memory(const Findings& findings);
/// Whether the root cause is a full disk.
bool ran_out_of_disk(const Findings& findings);
/// Whether the root cause is a network error, which may pass by itself.
bool failed_on_network(const Findings& findings);

} // namespace megabuild::diagnose
