#include "run/report_page.hpp"

#include "base/embedded.hpp"
#include "base/units.hpp"
#include "diagnose/presentation.hpp"
#include "jinja/template.hpp"
#include "run/report.hpp"

#include <format>

namespace megabuild::run {
namespace {

using jinja::Dict;
using jinja::List;

constexpr std::size_t slowest_files_shown = 20;

std::string html(std::string_view text) {
    return replace_all(replace_all(replace_all(text, "&", "&amp;"), "<", "&lt;"), "\"", "&quot;");
}

std::string percent(double part, double whole) {
    return std::format("{:.2f}", whole > 0 ? 100 * part / whole : 0);
}

List failure_sections(const Stages& stages) {
    List sections;
    for (const auto& stage : stages)
        if (!stage.failure.empty())
            sections.emplace_back(
                Dict{{"title", html(stage.title())},
                     {"state", state_name(stage.state)},
                     {"text", html(stage.failure + "\n" +
                                   diagnose::findings_text(stage.findings, stage.log.string()))}});
    return sections;
}

List timeline(const Stages& stages, double seconds) {
    List rows;
    for (const auto& stage : stages) {
        const Measurements& measured = stage.measured;
        const long long asked = measured.cache_hits + measured.cache_misses;
        rows.emplace_back(
            Dict{{"title", html(stage.title())},
                 {"state", state_name(stage.state)},
                 {"duration", stage.command.empty() ? "" : format_duration(measured.seconds)},
                 {"hits", asked == 0 ? "" : std::format("{} of {}", measured.cache_hits, asked)},
                 {"style", stage.state == State::done ? stage.kind : state_name(stage.state)},
                 {"left", percent(measured.start, seconds)},
                 {"width", percent(measured.seconds, seconds)}});
    }
    return rows;
}

/// The sum over all stages of the most that each held in this span of the run.
std::uint64_t held_between(const Stages& stages, std::uint64_t Reading::* quantity, double from,
                           double to) {
    std::uint64_t sum = 0;
    for (const auto& stage : stages) {
        const Measurements& measured = stage.measured;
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

Dict chart(const char* title, std::uint64_t Reading::* quantity, const Stages& stages,
           double seconds) {
    constexpr int columns = 400;
    std::vector<std::uint64_t> heights;
    for (int column = 0; column < columns; ++column)
        heights.push_back(held_between(stages, quantity, seconds * column / columns,
                                       seconds * (column + 1) / columns));
    const std::uint64_t peak = std::ranges::max(heights);
    std::string points = "0,0";
    for (int column = 0; column < columns; ++column)
        points += " " + percent(column + 0.5, columns) + "," +
                  percent(static_cast<double>(heights[static_cast<std::size_t>(column)]),
                          static_cast<double>(peak));
    return {{"title", title}, {"peak", format_size(peak)}, {"points", points + " 100,0"}};
}

List slowest_files(const Stages& stages) {
    std::multimap<double, Dict, std::greater<>> by_time;
    for (const auto& stage : stages)
        for (const auto& [name, seconds] : stage.measured.slowest_files)
            by_time.emplace(seconds, Dict{{"duration", format_duration(seconds)},
                                          {"stage", html(stage.title())},
                                          {"name", html(name)}});
    List rows;
    for (const auto& [seconds, row] : by_time)
        if (rows.size() < slowest_files_shown) rows.emplace_back(row);
    return rows;
}

} // namespace

std::string report_page(const Stages& stages, const std::string& project) {
    double seconds = 0;
    for (const auto& stage : stages)
        seconds = std::max(seconds, stage.measured.start + stage.measured.seconds);
    jinja::Scope scope;
    scope.set("project", html(project));
    scope.set("outcome", outcome(stages));
    scope.set("duration", format_duration(seconds));
    scope.set("failures", failure_sections(stages));
    scope.set("stages", timeline(stages, seconds));
    scope.set("charts", seconds == 0 ? List()
                                     : List{chart("Memory", &Reading::memory, stages, seconds),
                                            chart("Disk of the running stages", &Reading::disk,
                                                  stages, seconds)});
    scope.set("files", slowest_files(stages));
    const std::string name = "templates/report.html";
    return jinja::Template(embedded_files().at(name), {}, {name, 1}).render(scope);
}

} // namespace megabuild::run
