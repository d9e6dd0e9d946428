#include "report/report_page.hpp"

#include "base/embedded.hpp"
#include "base/units.hpp"
#include "diagnose/presentation.hpp"
#include "jinja/template.hpp"
#include "report/summary.hpp"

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

List timeline(const run::Tasks& tasks, double seconds) {
    List rows;
    for (const auto& task : tasks) {
        const Measurements& measured = task.measured;
        const long long asked = measured.cache_hits + measured.cache_misses;
        rows.emplace_back(
            Dict{{"title", html(task.title())},
                 {"state", state_name(task.state)},
                 {"duration", task.command.empty() ? "" : format_duration(measured.seconds)},
                 {"hits", asked == 0 ? "" : std::format("{} of {}", measured.cache_hits, asked)},
                 {"style", task.state == run::State::done ? graph::kind_name(task.stage().kind)
                                                          : state_name(task.state)},
                 {"left", percent(measured.start, seconds)},
                 {"width", percent(measured.seconds, seconds)}});
    }
    return rows;
}

/// The sum over all stages of the most that each held in this span of the run.
std::uint64_t held_between(const run::Tasks& tasks, std::uint64_t Reading::* quantity, double from,
                           double to) {
    std::uint64_t sum = 0;
    for (const auto& task : tasks) {
        const Measurements& measured = task.measured;
        const double middle = (from + to) / 2 - measured.start;
        if (middle < 0 || middle > measured.seconds) continue;
        std::uint64_t most = 0;
        for (const auto& reading : measured.readings) {
            const double moment = measured.start + reading.seconds;
            if (moment >= to) break;
            most = moment <= from ? reading.*quantity : std::max(most, reading.*quantity);
        }
        sum += most;
    }
    return sum;
}

Dict chart(const char* title, std::uint64_t Reading::* quantity, const run::Tasks& tasks,
           double seconds) {
    constexpr int columns = 400;
    std::vector<std::uint64_t> heights;
    for (int column = 0; column < columns; ++column)
        heights.push_back(held_between(tasks, quantity, seconds * column / columns,
                                       seconds * (column + 1) / columns));
    const std::uint64_t peak = std::ranges::max(heights);
    std::string points = "0,0";
    for (int column = 0; column < columns; ++column)
        points += " " + percent(column + 0.5, columns) + "," +
                  percent(static_cast<double>(heights[static_cast<std::size_t>(column)]),
                          static_cast<double>(peak));
    return {{"title", title}, {"peak", format_size(peak)}, {"points", points + " 100,0"}};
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
    double seconds = 0;
    for (const auto& task : tasks)
        seconds = std::max(seconds, task.measured.start + task.measured.seconds);
    jinja::Scope scope;
    scope.set("project", html(report.heading.project));
    scope.set("outcome", report.outcome());
    scope.set("unclaimed", html(unclaimed_text(report, std::string::npos)));
    scope.set("duration", format_duration(seconds));
    scope.set("failures", failure_sections(tasks));
    scope.set("stages", timeline(tasks, seconds));
    scope.set("charts", seconds == 0 ? List()
                                     : List{chart("Memory", &Reading::memory, tasks, seconds),
                                            chart("Disk of the running stages", &Reading::disk,
                                                  tasks, seconds)});
    scope.set("files", slowest_files(tasks));
    const std::string name = "templates/report.html";
    return jinja::Template(embedded_files().at(name), {}, {name, 1}).render(scope);
}

} // namespace megabuild::report
