#include "cli/job_summary.hpp"

#include "base/log.hpp"
#include "base/units.hpp"
#include "ci/readme.hpp"
#include "diagnose/annotations.hpp"

#include <format>
#include <fstream>

namespace megabuild::cli {
namespace {

std::string hit_rate(long long hits, long long misses) {
    return hits + misses == 0
               ? ""
               : std::format("{} of {} ({}%)", hits, hits + misses, 100 * hits / (hits + misses));
}

std::string stages_markdown(const run::Stages& stages, bool time_ran_out) {
    std::string text = "| Job | Stage | Result | Time | Cache hits | Memory | Disk "
                       "|\n|---|---|---|--:|--:|--:|--:|\n";
    long long hits = 0, misses = 0;
    for (const auto& stage : stages) {
        const run::Measurements& measured = stage.measured;
        hits += measured.cache_hits;
        misses += measured.cache_misses;
        const auto if_ran = [&](const std::string& cell) {
            return stage.command.empty() ? "" : cell;
        };
        text += "| " +
                join({ci::markdown_code(stage.job), ci::markdown_code(stage.name),
                      std::string(run::state_name(stage.state)),
                      if_ran(format_duration(measured.seconds)),
                      hit_rate(measured.cache_hits, measured.cache_misses),
                      if_ran(format_size(measured.peak_memory)),
                      if_ran(format_size(measured.peak_disk))},
                     " | ") +
                " |\n";
    }
    if (hits + misses > 0)
        text += "\nThe compiler cache served " + hit_rate(hits, misses) + " compiles.\n";
    if (time_ran_out)
        text += "\nThe time budget ran out. What was finished is kept for the next job.\n";
    return text + "\n";
}

bool is_on_azure() {
    return to_lower(os::environment_variables()["TF_BUILD"]) == "true";
}

void add_to_summary(const std::string& markdown, const Path& file_for_azure,
                    std::ostream& commands) {
    if (const std::string file = os::environment_variables()["GITHUB_STEP_SUMMARY"]; !file.empty())
        if (!(std::ofstream(file, std::ios::app | std::ios::binary) << markdown << std::flush))
            log::warn("cannot add to the job's summary in " + file);
    if (!is_on_azure()) return;
    write_atomically(file_for_azure, markdown);
    commands << diagnose::azure_summary_command(file_for_azure);
}

} // namespace

void publish_job_summary(const run::Stages& stages, bool time_ran_out, const Path& logs,
                         std::ostream& commands) {
    if (stages.empty()) return;
    add_to_summary(stages_markdown(stages, time_ran_out), logs / "stages.md", commands);
    const bool is_on_github = os::environment_variables()["GITHUB_ACTIONS"] == "true";
    std::string failures;
    for (const auto& stage : stages) {
        if (stage.failure.empty()) continue;
        // A stage can fail before its command starts, or after it succeeded.
        const diagnose::Findings findings =
            stage.findings.empty() ? diagnose::Findings{diagnose::unexplained(stage.failure)}
                                   : stage.findings;
        if (is_on_github) commands << diagnose::github_annotation(stage.title(), findings.front());
        if (is_on_azure()) commands << diagnose::azure_annotation(stage.title(), findings.front());
        failures +=
            diagnose::summary_markdown(stage.title(), findings, stage.log.filename().string());
    }
    if (!failures.empty()) add_to_summary(failures, logs / "failures.md", commands);
}

} // namespace megabuild::cli
