#include "cli/summary.hpp"

#include "base/units.hpp"
#include "cli/output.hpp"

namespace megabuild::cli {
namespace {

using run::State;

std::size_t count_of(const run::Stages& stages, State state) {
    return static_cast<std::size_t>(std::ranges::count(stages, state, &run::Stage::state));
}

Strings summary_row(const run::Stage& stage) {
    Strings row{stage.job, stage.name, std::string(run::state_name(stage.state))};
    if (stage.command.empty()) return row;
    const run::Measurements& measured = stage.measured;
    const auto if_compiling = [&](long long count) {
        return stage.is_test() ? "" : std::to_string(count);
    };
    row.insert(row.end(), {format_duration(measured.seconds), if_compiling(measured.compiles),
                           if_compiling(measured.cache_hits), format_size(measured.peak_memory),
                           format_size(measured.peak_disk)});
    return row;
}

} // namespace

std::string plan_text(const run::Stages& stages) {
    std::vector<Strings> rows{{"JOB", "STAGE", "ACTION", "WHY"}};
    for (const auto& stage : stages)
        rows.push_back({stage.job, stage.name, stage.state == State::waiting ? "run" : "up to date",
                        stage.reason});
    return table(rows) + "\n" + counted(count_of(stages, State::waiting), "stage") +
           " would run, " + std::to_string(count_of(stages, State::up_to_date)) + " up to date\n";
}

std::string summary_text(const run::Stages& stages, const run::Workspace& workspace,
                         double seconds) {
    std::vector<Strings> rows{
        {"JOB", "STAGE", "RESULT", "TIME", "COMPILES", "CACHE HITS", "MEMORY", "DISK"}};
    for (const auto& stage : stages) rows.push_back(summary_row(stage));
    Strings counts;
    for (const State state :
         {State::done, State::up_to_date, State::failed, State::blocked, State::cancelled})
        if (const auto count = count_of(stages, state))
            counts.push_back(std::to_string(count) + " " + std::string(run::state_name(state)));
    std::string text = "\n" + table(rows) + "\n" + counted(stages.size(), "stage") + " in " +
                       format_duration(seconds) + ": " + join(counts, ", ") + "\n";
    for (const auto& stage : stages)
        if (stage.state == State::failed)
            text += "Failed:  " + stage.title() + ", see " + stage.log.string() + "\n";
    text += "Channel: " + workspace.output.string() +
            "\nReport:  " + workspace.report_page().string() + ", and " +
            workspace.report().filename().string() + " beside it\n";
    if (!std::ranges::all_of(stages, &run::Stage::succeeded))
        text += "Run the same command again to do only what is unfinished.\n";
    return text;
}

} // namespace megabuild::cli
