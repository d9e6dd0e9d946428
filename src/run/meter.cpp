#include "run/meter.hpp"

#include <cstdio>

namespace megabuild::run {

Meter::Meter(Stage& stage, const CompilerCache* cache)
    : stage_(stage), cache_(cache), log_(stage.log, std::ios::binary) {
    if (cache_) counts_before_ = cache_->counts().value_or(CompilerCache::Counts());
}

std::uint64_t Meter::sample(const os::ProcessTree& process) {
    Measurements& measured = stage_.measured;
    measured.seconds = seconds_since(start_);
    const std::uint64_t memory = process.memory() + (cache_ ? cache_->memory() : 0);
    measured.peak_memory = std::max(measured.peak_memory, memory);
    follow_log();
    if (measured.steps_done != steps_at_last_count_) count_cache_use();
    if (Clock::now() >= next_disk_reading_) measure_disk();
    keep_reading(memory);
    return memory;
}

void Meter::keep_reading(std::uint64_t memory) {
    // Readings thin out as the stage ages, so that hours give only a few thousand.
    constexpr double finest_share = 0.002;
    auto& readings = stage_.measured.readings;
    const double now = stage_.measured.seconds;
    if (readings.empty() || now - readings.back().seconds > now * finest_share)
        readings.push_back({.seconds = now});
    readings.back().memory = std::max(readings.back().memory, memory);
    readings.back().disk = std::max(readings.back().disk, disk_);
}

void Meter::finish() {
    stage_.measured.seconds = seconds_since(start_);
    follow_log();
    count_cache_use();
    measure_disk();
}

void Meter::follow_log() {
    log_.clear();
    for (std::string part; std::getline(log_, part);) {
        unfinished_line_ += part;
        if (log_.eof()) break;
        long long done = 0, total = 0;
        const auto bracket = unfinished_line_.find('[');
        if (bracket != std::string::npos &&
            std::sscanf(&unfinished_line_[bracket], "[%9lld/%9lld]", &done, &total) == 2) {
            stage_.measured.steps_done = done;
            stage_.measured.steps_total = total;
        }
        unfinished_line_.clear();
    }
}

void Meter::count_cache_use() {
    steps_at_last_count_ = stage_.measured.steps_done;
    if (const auto now = cache_ ? cache_->counts() : std::nullopt) {
        // The counts start again if the server had to.
        stage_.measured.cache_hits =
            std::max(stage_.measured.cache_hits, now->hits - counts_before_.hits);
        stage_.measured.cache_misses =
            std::max(stage_.measured.cache_misses, now->misses - counts_before_.misses);
    }
}

void Meter::measure_disk() {
    // Walking a large tree is slow, so it gets at most a fiftieth of the time.
    constexpr int pause_factor = 50;
    const auto began = Clock::now();
    os::FolderSize total;
    for (const auto& folder : stage_.scratch) {
        const os::FolderSize size = os::folder_size(folder);
        total = {total.own + size.own, total.shared + size.shared};
    }
    disk_ = total.own;
    stage_.measured.peak_disk = std::max(stage_.measured.peak_disk, disk_);
    peak_packages_ = std::max(peak_packages_, total.shared);
    next_disk_reading_ = Clock::now() + (Clock::now() - began) * pause_factor;
}

} // namespace megabuild::run
