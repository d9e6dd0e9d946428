#include "run/report.hpp"

#include "diagnose/presentation.hpp"
#include "run/json.hpp"

#include <cmath>

namespace megabuild::run {
namespace {

constexpr int report_format = 1;

double rounded(double seconds) {
    return std::round(seconds * 100) / 100;
}

Json text_or_null(const std::string& text) {
    return text.empty() ? Json() : Json(text);
}

Json stage_entry(const Stage& stage) {
    const Measurements& measured = stage.measured;
    return {
        {"job", stage.job},
        {"name", stage.name},
        {"kind", stage.kind},
        {"package", text_or_null(stage.package)},
        {"state", state_name(stage.state)},
        {"reason", text_or_null(stage.reason)},
        {"failure", text_or_null(stage.failure)},
        {"findings", Json(diagnose::findings_json(stage.findings))},
        {"command", text_or_null(stage.command)},
        {"log", text_or_null(stage.log.string())},
        {"start_seconds", rounded(measured.start)},
        {"seconds", rounded(measured.seconds)},
        {"compiles", measured.compiles},
        {"core_compiles", measured.core_compiles},
        {"cache_hits", measured.cache_hits},
        {"cache_misses", measured.cache_misses},
        {"peak_memory_bytes", measured.peak_memory},
        {"peak_disk_bytes", measured.peak_disk},
    };
}

} // namespace

std::string outcome(const Stages& stages) {
    const auto any = [&](State state) {
        return std::ranges::find(stages, state, &Stage::state) != stages.end();
    };
    if (any(State::waiting)) return "planned";
    if (any(State::cancelled)) return "cancelled";
    return any(State::failed) ? "failed" : "passed";
}

std::string report_text(const Stages& stages, const Workspace& workspace, double seconds) {
    Json entries = Json::array();
    for (const auto& stage : stages) entries.push_back(stage_entry(stage));
    return json_text({{"format_version", report_format},
                      {"project", workspace.project},
                      {"outcome", outcome(stages)},
                      {"seconds", rounded(seconds)},
                      {"channel", workspace.output.string()},
                      {"build_folder", workspace.root.string()},
                      {"cache", workspace.cache.string()},
                      {"stages", entries}},
                     2);
}

void refuse_newer_report(const Workspace& workspace) {
    refuse_newer_format(read_object(workspace.report()), report_format, workspace.report());
}

} // namespace megabuild::run
