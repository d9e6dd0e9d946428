#include "report/report.hpp"

#include "base/json.hpp"
#include "diagnose/presentation.hpp"
#include "os/machine.hpp"
#include "report/report_page.hpp"
#include "report/timeline.hpp"
#include "run/session.hpp"

#include <cmath>

namespace megabuild::report {
namespace {

using json::Json;

constexpr int report_format = 1;

double rounded(double seconds) {
    return std::round(seconds * 100) / 100;
}

Json text_or_null(const std::string& text) {
    return text.empty() ? Json() : Json(text);
}

Json phase_seconds(const run::Task& task, const run::Tasks& tasks) {
    std::map<std::string_view, double> sums;
    for (const Span& phase : phases_of(task.measured)) sums[phase.name] += phase.seconds;
    if (const Span wait = wait_of(task, tasks); !sums.empty()) sums[wait.name] = wait.seconds;
    Json entry = Json::object();
    for (const auto& [name, seconds] : sums) entry[name] = rounded(seconds);
    return entry;
}

Json earlier_tries(const run::Task& task) {
    Json entries = Json::array();
    for (const auto& measured : task.earlier_tries)
        entries.push_back(
            {{"start_seconds", rounded(measured.start)}, {"seconds", rounded(measured.seconds)}});
    return entries;
}

Json stage_entry(const run::Task& task, const run::Tasks& tasks, bool is_critical) {
    const graph::Stage& stage = task.stage();
    const run::Measurements& measured = task.measured;
    return {
        {"job", stage.id.job},
        {"name", stage.id.name},
        {"kind", graph::kind_name(stage.kind)},
        {"package", text_or_null(stage.output.package)},
        {"state", state_name(task.state)},
        {"reason", text_or_null(task.verdict.reason)},
        {"failure", text_or_null(task.failure)},
        {"findings", Json(diagnose::findings_json(task.findings))},
        {"command", text_or_null(task.command)},
        {"log", text_or_null(task.log.string())},
        {"start_seconds", rounded(measured.start)},
        {"seconds", rounded(measured.seconds)},
        {"phases", phase_seconds(task, tasks)},
        {"is_critical", is_critical},
        {"earlier_tries", earlier_tries(task)},
        {"compiles", measured.compiles},
        {"core_compiles", measured.recompiles},
        {"reused_objects", measured.reused},
        {"cache_hits", measured.cache_hits},
        {"cache_misses", measured.cache_misses},
        {"peak_memory_bytes", measured.peak_memory},
        {"peak_disk_bytes", measured.peak_disk},
    };
}

} // namespace

void Report::ended(const run::Task& task) {
    for (auto& own : tasks)
        if (own.graph == task.graph && own.index == task.index) own = task;
}

std::string Report::outcome() const {
    const auto any = [&](run::State state) {
        return std::ranges::count(tasks, state, &run::Task::state) > 0;
    };
    if (any(run::State::waiting)) return "planned";
    if (any(run::State::cancelled)) return "cancelled";
    return any(run::State::failed) ? "failed" : "passed";
}

std::string Report::json_text() const {
    Json entries = Json::array();
    const auto path = critical_path(tasks);
    for (const auto& task : tasks)
        entries.push_back(stage_entry(task, tasks, has_item(path, &task)));
    return json::text_of({{"format_version", report_format},
                          {"project", heading.project},
                          {"outcome", outcome()},
                          {"seconds", rounded(seconds)},
                          {"cores", os::core_count()},
                          {"busy_cores", rounded(Load(tasks).busy_cores(0, length_of(tasks)))},
                          {"channel", heading.channel.string()},
                          {"build_folder", heading.build_folder.string()},
                          {"cache", heading.cache.string()},
                          {"unclaimed_files", unclaimed_files},
                          {"stages", entries}},
                         2);
}

void Report::save(state::OutputFiles& files) const {
    files.write(run::report_file, json_text());
    files.write(run::report_page_file, report_page(*this));
    files.write(run::trace_file, trace_text(tasks));
}

Strings failed_stages(const Path& output_folder) {
    std::multimap<double, std::string> by_end;
    for (const Json report = json::read_object(output_folder / run::report_file);
         const Json& stage : report.value("stages", Json::array()))
        if (stage.value("state", "") == state_name(run::State::failed))
            by_end.emplace(stage.value("start_seconds", 0.0) + stage.value("seconds", 0.0),
                           graph::StageId{stage.at("job"), stage.at("name")}.title());
    Strings titles;
    for (const auto& [end, title] : by_end) titles.push_back(title);
    return titles;
}

void refuse_newer_report(const Path& output_folder) {
    const Path file = output_folder / run::report_file;
    json::refuse_newer_format(json::read_object(file), report_format, file);
}

} // namespace megabuild::report
