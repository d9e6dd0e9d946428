#include "report/timeline.hpp"

#include "base/json.hpp"

#include <cmath>

namespace megabuild::report {
namespace {

using json::Json;

double end_of(const run::Task& task) {
    return task.measured.start + task.measured.seconds;
}

long long microseconds(double seconds) {
    return std::llround(seconds * 1e6);
}

Json trace_event(const Span& span, std::size_t row) {
    const long long start = microseconds(span.start);
    return {{"name", span.name}, {"ph", "X"},
            {"pid", 1},          {"tid", row},
            {"ts", start},       {"dur", microseconds(span.start + span.seconds) - start}};
}

} // namespace

std::vector<const run::Measurements*> tries_of(const run::Task& task) {
    std::vector<const run::Measurements*> tries;
    for (const auto& earlier : task.earlier_tries) tries.push_back(&earlier);
    tries.push_back(&task.measured);
    std::erase_if(tries, [](const run::Measurements* one) { return one->seconds == 0; });
    return tries;
}

std::vector<Span> phases_of(const run::Measurements& measured) {
    std::vector<Span> spans;
    for (std::size_t index = 0; index < measured.phases.size(); ++index) {
        const auto& [phase, start] = measured.phases[index];
        const double end = index + 1 < measured.phases.size() ? measured.phases[index + 1].seconds
                                                              : measured.seconds;
        if (end > start)
            spans.push_back({engine::phase_name(phase), measured.start + start, end - start});
    }
    return spans;
}

Span wait_of(const run::Task& task, const run::Tasks& tasks) {
    double ready = 0;
    for (const auto* needs : {&task.needs, &task.needs_one_of})
        for (const graph::Index other : *needs) ready = std::max(ready, end_of(tasks[other]));
    const auto tries = tries_of(task);
    return {"wait", ready, tries.empty() ? 0 : std::max(0.0, tries.front()->start - ready)};
}

double length_of(const run::Tasks& tasks) {
    double length = 0;
    for (const auto& task : tasks) length = std::max(length, end_of(task));
    return length;
}

std::vector<const run::Task*> critical_path(const run::Tasks& tasks) {
    std::multimap<double, const run::Task*> by_end;
    for (const auto& task : tasks)
        if (task.measured.seconds > 0) by_end.emplace(end_of(task), &task);
    std::vector<const run::Task*> path;
    for (auto after = by_end.end(); after != by_end.begin();) {
        path.push_back(std::prev(after)->second);
        after = by_end.upper_bound(tries_of(*path.back()).front()->start);
    }
    return {path.rbegin(), path.rend()};
}

Load::Load(const run::Tasks& tasks) {
    for (const auto& task : tasks)
        for (const run::Measurements* measured : tries_of(task))
            for (const auto& reading : measured->readings)
                busy_seconds_at_[measured->start + reading.seconds] = reading.busy_seconds;
}

double Load::busy_until(double moment) const {
    if (busy_seconds_at_.empty()) return 0;
    const auto after = busy_seconds_at_.upper_bound(moment);
    if (after == busy_seconds_at_.begin()) return after->second;
    const auto before = std::prev(after);
    if (after == busy_seconds_at_.end()) return before->second;
    return std::lerp(before->second, after->second,
                     (moment - before->first) / (after->first - before->first));
}

double Load::busy_cores(double from, double to) const {
    return to > from ? std::max(0.0, busy_until(to) - busy_until(from)) / (to - from) : 0;
}

std::string trace_text(const run::Tasks& tasks) {
    constexpr int load_readings = 200;
    Json events = Json::array();
    const auto path = critical_path(tasks);
    std::size_t row = 0;
    for (const auto& task : tasks) {
        if (tries_of(task).empty()) continue;
        const std::string title = task.title();
        events.push_back({{"name", "thread_name"},
                          {"ph", "M"},
                          {"pid", 1},
                          {"tid", ++row},
                          {"args", {{"name", title}}}});
        events.push_back(trace_event(wait_of(task, tasks), row));
        for (const run::Measurements* measured : tries_of(task)) {
            events.push_back(trace_event({title, measured->start, measured->seconds}, row));
            events.back()["args"] = {{"is_critical", has_item(path, &task)}};
            for (const Span& phase : phases_of(*measured))
                events.push_back(trace_event(phase, row));
        }
    }
    const Load load(tasks);
    const double step = length_of(tasks) / load_readings;
    for (int index = 0; index < load_readings && step > 0; ++index)
        events.push_back(
            {{"name", "busy cores"},
             {"ph", "C"},
             {"pid", 1},
             {"ts", microseconds(index * step)},
             {"args", {{"cores", load.busy_cores(index * step, (index + 1) * step)}}}});
    return json::text_of({{"traceEvents", events}}, -1);
}

} // namespace megabuild::report
