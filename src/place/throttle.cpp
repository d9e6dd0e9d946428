#include "place/throttle.hpp"

#include "place/job_count.hpp"

namespace megabuild::place {

void Throttle::update(const MemoryReading& reading) {
    // Longer than the dip between one compile's end and the next one's peak usually lasts.
    constexpr double calm_seconds = 5;
    // A slot can be held back only once its compile ends. Wait for that before giving up another,
    // or one shortage would close them all.
    if (reading.room < 0 && reading.open_slots <= allowed_ && allowed_ > 1) {
        job_memory_ = static_cast<std::int64_t>(
            (reading.used - std::min(reading.used, tools_memory)) / allowed_);
        --allowed_;
    }
    if (reading.room < job_memory_) roomy_since_ = reading.seconds;
    if (allowed_ < ceiling_ && reading.seconds - roomy_since_ >= calm_seconds) {
        ++allowed_;
        roomy_since_ = reading.seconds;
    }
}

void Throttle::lower_ceiling(unsigned jobs) {
    ceiling_ = std::min(ceiling_, jobs);
    allowed_ = std::min(allowed_, ceiling_);
}

} // namespace megabuild::place
