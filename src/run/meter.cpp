#include "run/meter.hpp"

#include "os/load.hpp"

namespace megabuild::run {
namespace {

/// Walking a large tree is slow, so it gets at most a fiftieth of the time.
constexpr int pause_factor = 50;

} // namespace

Meter::Meter(Measurements& measured, std::vector<Path> folders, const CompilerCache* cache)
    : measured_(measured), folders_(std::move(folders)), cache_(cache) {
    if (cache_) counts_before_ = cache_->counts().value_or(CompilerCache::Counts());
    measured_.phases = {{engine::Phase::copy}};
    keep_reading(0);
}

void Meter::read_line(const std::string& line) {
    if (const auto phase = engine::phase_begun_by(line)) enter(*phase);
    if (const auto steps = engine::steps_in(line)) {
        measured_.steps = *steps;
        pace_.note(seconds_between(start_), *steps);
    }
}

void Meter::enter(engine::Phase phase) {
    using enum engine::Phase;
    // All that a test's own commands do is the test.
    if (!cache_ && phase != solve && phase != install) phase = test;
    if (phase != measured_.phases.back().phase)
        measured_.phases.push_back({phase, seconds_between(start_)});
}

std::uint64_t Meter::sample(const os::ProcessTree& process) {
    measured_.seconds = seconds_between(start_);
    const std::uint64_t memory = process.memory() + (cache_ ? cache_->memory() : 0);
    measured_.peak_memory = std::max(measured_.peak_memory, memory);
    measured_.seconds_left = pace_.seconds_left(measured_.seconds);
    if (measured_.steps.done != steps_at_last_count_ && Clock::now() >= next_count_)
        count_cache_use();
    if (Clock::now() >= next_disk_reading_) measure_disk();
    keep_reading(memory);
    return memory;
}

void Meter::keep_reading(std::uint64_t memory) {
    // Readings thin out as the stage ages, so that hours give only a few thousand.
    constexpr double finest_share = 0.002;
    auto& readings = measured_.readings;
    const double now = measured_.seconds;
    if (readings.empty() || now - readings.back().seconds > now * finest_share)
        readings.push_back({.seconds = now, .busy_seconds = os::busy_seconds()});
    readings.back().memory = std::max(readings.back().memory, memory);
    readings.back().disk = std::max(readings.back().disk, disk_);
}

void Meter::finish() {
    count_cache_use();
    // The next stage waits for this walk.
    constexpr auto unnoticed = std::chrono::milliseconds(100);
    if (last_walk_ < unnoticed || last_walk_ * pause_factor < Clock::now() - start_) measure_disk();
    measured_.seconds = seconds_between(start_);
    keep_reading(0);
}

void Meter::count_cache_use() {
    steps_at_last_count_ = measured_.steps.done;
    next_count_ = Clock::now() + std::chrono::seconds(2);
    if (const auto now = cache_ ? cache_->counts() : std::nullopt) {
        // The counts start again if the server had to.
        measured_.cache_hits = std::max(measured_.cache_hits, now->hits - counts_before_.hits);
        measured_.cache_misses =
            std::max(measured_.cache_misses, now->misses - counts_before_.misses);
    }
}

void Meter::measure_disk() {
    const auto began = Clock::now();
    os::FolderSize total;
    for (const auto& folder : folders_) {
        const os::FolderSize size = os::folder_size(folder);
        total = {total.own + size.own, total.shared + size.shared};
    }
    disk_ = total.own;
    measured_.peak_disk = std::max(measured_.peak_disk, disk_);
    measured_.peak_packages = std::max(measured_.peak_packages, total.shared);
    last_walk_ = Clock::now() - began;
    next_disk_reading_ = Clock::now() + last_walk_ * pause_factor;
}

} // namespace megabuild::run
