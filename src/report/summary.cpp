#include "report/summary.hpp"

#include "base/table.hpp"
#include "base/units.hpp"
#include "run/session.hpp"
#include "state/channel_address.hpp"

namespace megabuild::report {
namespace {

using run::State;

std::size_t count_of(const run::Tasks& tasks, State state) {
    return static_cast<std::size_t>(std::ranges::count(tasks, state, &run::Task::state));
}

Strings summary_row(const run::Task& task) {
    Strings row{task.stage().id.job, task.stage().id.name, std::string(state_name(task.state))};
    if (task.command.empty()) return row;
    const run::Measurements& measured = task.measured;
    const auto if_compiling = [&](long long count) {
        return task.is_test() ? "" : std::to_string(count);
    };
    row.insert(row.end(), {format_duration(measured.seconds), if_compiling(measured.compiles),
                           if_compiling(measured.cache_hits), format_size(measured.peak_memory),
                           format_size(measured.peak_disk)});
    return row;
}

} // namespace

std::string plan_text(const Report& report) {
    std::vector<Strings> rows{{"JOB", "STAGE", "ACTION", "WHY"}};
    for (const auto& task : report.tasks)
        rows.push_back({task.stage().id.job, task.stage().id.name,
                        task.state == State::waiting ? "run" : "up to date", task.verdict.reason});
    return table(rows) + "\n" + counted(count_of(report.tasks, State::waiting), "stage") +
           " would run, " + std::to_string(count_of(report.tasks, State::up_to_date)) +
           " up to date\n";
}

std::string summary_text(const Report& report) {
    const run::Tasks& tasks = report.tasks;
    std::vector<Strings> rows{
        {"JOB", "STAGE", "RESULT", "TIME", "COMPILES", "CACHE HITS", "MEMORY", "DISK"}};
    for (const auto& task : tasks) rows.push_back(summary_row(task));
    Strings counts;
    for (const State state :
         {State::done, State::up_to_date, State::failed, State::blocked, State::cancelled})
        if (const auto count = count_of(tasks, state))
            counts.push_back(std::to_string(count) + " " + std::string(state_name(state)));
    std::string text = "\n" + table(rows) + "\n" + counted(tasks.size(), "stage") + " in " +
                       format_duration(report.seconds) + ": " + join(counts, ", ") + "\n";
    for (const auto& task : tasks)
        if (task.state == State::failed)
            text += "Failed:  " + task.title() + ", see " + task.log.string() + "\n";
    const Path& output = report.heading.channel;
    text += "Channel: " + state::channel_address(output) +
            "\nReport:  " + (output / run::report_page_file).string() + ", and " +
            run::report_file + " beside it\n";
    if (!std::ranges::all_of(tasks, &run::Task::succeeded))
        text += "Run the same command again to do only what is unfinished.\n";
    return text;
}

std::string unclaimed_text(const Report& report, std::size_t most) {
    std::string text;
    for (const auto& [job, files] : report.unclaimed_files) {
        text += job + " installs " + counted(files.size(), "file") + " that no package holds:\n";
        for (std::size_t index = 0; index < std::min(most, files.size()); ++index)
            text += "  " + files[index] + "\n";
        if (files.size() > most) text += "  and more, which the report lists\n";
    }
    return text.empty() ? ""
                        : text + "Add them to a package's 'files', or leave them out there: with "
                                 "'!' in a spec, and under 'exclude' in a recipe.";
}

} // namespace megabuild::report
