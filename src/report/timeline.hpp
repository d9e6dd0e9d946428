#pragma once

#include "run/task.hpp"

/// Where a run's time went. All times are seconds from the start of its first stage.
namespace megabuild::report {

struct Span {
    std::string_view name;
    double start = 0, seconds = 0;
};

/// Each try of a task that began, in order.
std::vector<const run::Measurements*> tries_of(const run::Task& task);
std::vector<Span> phases_of(const run::Measurements& measured);
/// From when a task could have started until it did, as it waited for its turn or for a slot.
Span wait_of(const run::Task& task, const run::Tasks& tasks);
/// When the last stage ended.
double length_of(const run::Tasks& tasks);
/// The chain of tasks that ends last, of which each started when the one before it had ended.
std::vector<const run::Task*> critical_path(const run::Tasks& tasks);

/// How busy the whole machine was, whoever kept it so.
class Load {
public:
    explicit Load(const run::Tasks& tasks);

    double busy_cores(double from, double to) const;

private:
    double busy_until(double moment) const;

    std::map<double, double> busy_seconds_at_;
};

/// The run in the Trace Event format, which Perfetto and Chrome open.
std::string trace_text(const run::Tasks& tasks);

} // namespace megabuild::report
