#include "report/report_page.hpp"

#include "base/embedded.hpp"
#include "base/units.hpp"
#include "diagnose/presentation.hpp"
#include "jinja/template.hpp"
#include "os/machine.hpp"
#include "report/summary.hpp"
#include "report/timeline.hpp"

#include <format>

namespace megabuild::report {
namespace {

using jinja::Dict;
using jinja::List;
using run::Measurements;
using run::Reading;

constexpr std::size_t slowest_files_shown = 20;

std::string html(std::string_view text) {
    return replace_all(replace_all(replace_all(text, "&", "&amp;"), "<", "&lt;"), "\"", "&quot;");
}

std::string percent(double part, double whole) {
    return std::format("{:.2f}", whole > 0 ? 100 * part / whole : 0);
}

List failure_sections(const run::Tasks& tasks) {
    List sections;
    for (const auto& task : tasks)
        if (!task.failure.empty())
            sections.emplace_back(
                Dict{{"title", html(task.title())},
                     {"state", state_name(task.state)},
                     {"text", html(task.failure + "\n" +
                                   diagnose::findings_text(task.findings, task.log.string()))}});
    return sections;
}

Dict bar(const Span& span, std::string_view style, double seconds) {
    return {{"style", style},
            {"title", std::string(span.name) + " " + format_duration(span.seconds)},
            {"left", percent(span.start, seconds)},
            {"width", percent(span.seconds, seconds)}};
}

List bars_of(const run::Task& task, const run::Tasks& tasks, double seconds) {
    List bars;
    if (const Span wait = wait_of(task, tasks); wait.seconds > 0)
        bars.emplace_back(bar(wait, wait.name, seconds));
    for (const Measurements& earlier : task.earlier_tries)
        bars.emplace_back(bar({"failed try", earlier.start, earlier.seconds}, "failed", seconds));
    for (const Span& phase : phases_of(task.measured))
        bars.emplace_back(bar(phase, phase.name, seconds));
    return bars;
}

List timeline(const run::Tasks& tasks, double seconds) {
    List rows;
    const auto path = critical_path(tasks);
    for (const auto& task : tasks) {
        const Measurements& measured = task.measured;
        const long long asked = measured.cache_hits + measured.cache_misses;
        rows.emplace_back(
            Dict{{"title", html(task.title())},
                 {"state", state_name(task.state)},
                 {"is_critical", has_item(path, &task)},
                 {"duration", task.command.empty() ? "" : format_duration(measured.seconds)},
                 {"hits", asked == 0 ? "" : std::format("{} of {}", measured.cache_hits, asked)},
                 {"bars", bars_of(task, tasks, seconds)}});
    }
    return rows;
}

/// The sum over all stages of the most that each held in this span of the run.
double held_between(const run::Tasks& tasks, std::uint64_t Reading::* quantity, double from,
                    double to) {
    std::uint64_t sum = 0;
    for (const auto& task : tasks) {
        for (const Measurements* measured : tries_of(task)) {
            const double middle = (from + to) / 2 - measured->start;
            if (middle < 0 || middle > measured->seconds) continue;
            std::uint64_t most = 0;
            for (const auto& reading : measured->readings) {
                const double moment = measured->start + reading.seconds;
                if (moment >= to) break;
                most = moment <= from ? reading.*quantity : std::max(most, reading.*quantity);
            }
            sum += most;
        }
    }
    return static_cast<double>(sum);
}

std::vector<double> column_heights(double seconds,
                                   const std::function<double(double, double)>& of) {
    constexpr int columns = 400;
    std::vector<double> heights(columns);
    for (int column = 0; double& height : heights) {
        height = of(seconds * column / columns, seconds * (column + 1) / columns);
        ++column;
    }
    return heights;
}

Dict chart(const std::string& title, const std::vector<double>& heights, double top) {
    std::string points = "0,0";
    for (double middle = 0.5; const double height : heights)
        points += " " + percent(middle++, static_cast<double>(heights.size())) + "," +
                  percent(std::min(height, top), top);
    return {{"title", title}, {"points", points + " 100,0"}};
}

List charts(const run::Tasks& tasks, double seconds) {
    if (seconds == 0) return {};
    const auto of_bytes = [&](const std::string& title, std::uint64_t Reading::* quantity) {
        const auto heights = column_heights(seconds, [&](double from, double to) {
            return held_between(tasks, quantity, from, to);
        });
        const double peak = std::ranges::max(heights);
        return chart(title + ", up to " + format_size(static_cast<std::uint64_t>(peak)), heights,
                     peak);
    };
    const Load load(tasks);
    const unsigned cores = os::core_count();
    return {chart(std::format("Busy cores, {:.1f} of {} on average", load.busy_cores(0, seconds),
                              cores),
                  column_heights(seconds,
                                 [&](double from, double to) { return load.busy_cores(from, to); }),
                  cores),
            of_bytes("Memory", &Reading::memory),
            of_bytes("Disk of the running stages", &Reading::disk)};
}

List slowest_files(const run::Tasks& tasks) {
    std::multimap<double, Dict, std::greater<>> by_time;
    for (const auto& task : tasks)
        for (const auto& [name, seconds] : task.measured.slowest_files)
            by_time.emplace(seconds, Dict{{"duration", format_duration(seconds)},
                                          {"stage", html(task.title())},
                                          {"name", html(name)}});
    List rows;
    for (const auto& [seconds, row] : by_time)
        if (rows.size() < slowest_files_shown) rows.emplace_back(row);
    return rows;
}

} // namespace

std::string report_page(const Report& report) {
    const run::Tasks& tasks = report.tasks;
    const double seconds = length_of(tasks);
    jinja::Scope scope;
    scope.set("project", html(report.heading.project));
    scope.set("outcome", report.outcome());
    scope.set("unclaimed", html(unclaimed_text(report, std::string::npos)));
    scope.set("duration", format_duration(seconds));
    scope.set("failures", failure_sections(tasks));
    scope.set("stages", timeline(tasks, seconds));
    scope.set("charts", charts(tasks, seconds));
    scope.set("files", slowest_files(tasks));
    const std::string name = "templates/report.html";
    return jinja::Template(embedded_files().at(name), {}, {name, 1}).render(scope);
}

} // namespace megabuild::report
