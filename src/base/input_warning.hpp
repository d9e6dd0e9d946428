#pragma once

/// Warnings about input that is valid, but does not do what its author is likely to have meant.
/// A file is read once for each platform and variant, so each warning is printed only the first
/// time.

#include "base/error.hpp"
#include "base/text.hpp"

#include <functional>
#include <utility>

namespace megabuild {

/// Prints the place, the cause and the hint on standard error, unless they were printed before.
void warn_about(const Position& where, const std::string& cause, const std::string& hint = {});

/// Drops the warnings about a file that the user cannot mend, such as one of conda-forge's.
void mute_warnings_about(const std::string& file);

/// All that `warn_about` has printed, in order, for output in JSON.
Strings input_warnings();

/// Warnings that wait for their turn, because work that comes before them runs in another thread.
class HeldWarnings {
public:
    void hold_during(const std::function<void()>& work);
    void print() const;

private:
    /// Each with the file that it is about.
    std::vector<std::pair<std::string, std::string>> texts_;
};

} // namespace megabuild
