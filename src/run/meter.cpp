#include "run/meter.hpp"

#include <cstdio>

namespace megabuild::run {

Meter::Meter(Measurements& measured, std::vector<Path> folders, const CompilerCache* cache)
    : measured_(measured), folders_(std::move(folders)), cache_(cache) {
    if (cache_) counts_before_ = cache_->counts().value_or(CompilerCache::Counts());
}

void Meter::read_line(const std::string& line) {
    long long done = 0, total = 0;
    const auto bracket = line.find('[');
    if (bracket == std::string::npos ||
        std::sscanf(&line[bracket], "[%9lld/%9lld]", &done, &total) != 2)
        return;
    measured_.steps_done = done;
    measured_.steps_total = total;
}

std::uint64_t Meter::sample(const os::ProcessTree& process) {
    measured_.seconds = seconds_between(start_);
    const std::uint64_t memory = process.memory() + (cache_ ? cache_->memory() : 0);
    measured_.peak_memory = std::max(measured_.peak_memory, memory);
    if (measured_.steps_done != steps_at_last_count_) count_cache_use();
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
        readings.push_back({.seconds = now});
    readings.back().memory = std::max(readings.back().memory, memory);
    readings.back().disk = std::max(readings.back().disk, disk_);
}

void Meter::finish() {
    measured_.seconds = seconds_between(start_);
    count_cache_use();
    measure_disk();
}

void Meter::count_cache_use() {
    steps_at_last_count_ = measured_.steps_done;
    if (const auto now = cache_ ? cache_->counts() : std::nullopt) {
        // The counts start again if the server had to.
        measured_.cache_hits = std::max(measured_.cache_hits, now->hits - counts_before_.hits);
        measured_.cache_misses =
            std::max(measured_.cache_misses, now->misses - counts_before_.misses);
    }
}

void Meter::measure_disk() {
    // Walking a large tree is slow, so it gets at most a fiftieth of the time.
    constexpr int pause_factor = 50;
    const auto began = Clock::now();
    os::FolderSize total;
    for (const auto& folder : folders_) {
        const os::FolderSize size = os::folder_size(folder);
        total = {total.own + size.own, total.shared + size.shared};
    }
    disk_ = total.own;
    measured_.peak_disk = std::max(measured_.peak_disk, disk_);
    measured_.peak_packages = std::max(measured_.peak_packages, total.shared);
    next_disk_reading_ = Clock::now() + (Clock::now() - began) * pause_factor;
}

} // namespace megabuild::run
