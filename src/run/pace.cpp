#include "run/pace.hpp"

namespace megabuild::run {

void Pace::note(double seconds, engine::Steps steps) {
    // Another Ninja has begun.
    if (steps.done < last_.done) done_at_.clear();
    done_at_[seconds] = steps.done;
    last_ = steps;
}

std::optional<double> Pace::seconds_left(double now) const {
    constexpr double shortest_span = 10;
    constexpr long long fewest_steps = 4;
    if (done_at_.empty() || last_.done >= last_.total) return std::nullopt;
    const double span = (now - done_at_.begin()->first) / 2;
    if (span < shortest_span) return std::nullopt;
    const long long steps = last_.done - std::prev(done_at_.upper_bound(now - span))->second;
    if (steps < fewest_steps) return std::nullopt;
    return span * static_cast<double>(last_.total - last_.done) / static_cast<double>(steps);
}

} // namespace megabuild::run
