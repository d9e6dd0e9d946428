#include "report/progress.hpp"

#include "base/log.hpp"
#include "base/units.hpp"
#include "diagnose/presentation.hpp"
#include "os/machine.hpp"

#include <cmath>
#include <iostream>
#include <utility>

namespace megabuild::report {
namespace {

using run::State;

/// CI services end a job that stays silent for long.
constexpr double longest_silence = 30;

std::string cache_text(const run::Measurements& measured) {
    const long long asked = measured.cache_hits + measured.cache_misses;
    return asked == 0 ? ""
                      : ", " + std::to_string(measured.cache_hits) + " of " +
                            std::to_string(asked) + " from the cache";
}

std::string reuse_text(const run::Measurements& measured) {
    return measured.reused == 0
               ? ""
               : ", " + std::to_string(measured.reused) + " kept from the last run";
}

/// No more exact than the estimate is.
std::string time_left_text(double seconds) {
    const auto minutes = std::llround(seconds / 60);
    if (minutes == 0) return "under a minute left";
    const auto shown = minutes < 20 ? minutes : (minutes + 2) / 5 * 5;
    return "about " + (shown < 60 ? "" : std::to_string(shown / 60) + " h ") +
           std::to_string(shown % 60) + " min left";
}

std::string running_text(const run::Task& task) {
    const run::Measurements& measured = task.measured;
    std::string text = task.title() + ": " + format_duration(measured.seconds);
    if (measured.phases.empty()) return text;
    const engine::Phase phase = measured.phases.back().phase;
    text += ", " + std::string(engine::phase_name(phase));
    if (phase != engine::Phase::compile || measured.steps.total == 0)
        return text + cache_text(measured);
    text += " " + std::to_string(measured.steps.done) + "/" + std::to_string(measured.steps.total);
    if (measured.seconds_left) text += ", " + time_left_text(*measured.seconds_left);
    return text + cache_text(measured);
}

std::string failure_text(const run::Task& task, diagnose::Repeats& repeats) {
    if (const auto earlier = repeats.earlier(task.title(), task.findings))
        return task.title() + " failed as " + *earlier + " did; see " + task.log.string();
    std::string text = task.title() + " failed: " + task.failure + "\n";
    if (task.command.empty()) return text;
    text += "  $ " + task.command + "\n";
    text += diagnose::findings_text(task.findings, task.log.string());
    return task.findings.empty() ? text + "  log: " + task.log.string() + "\n" : text;
}

} // namespace

void Progress::started(const run::Task& task) {
    print(os::terminal_width() ? log::debug : log::note,
          "started    " + task.title() + " (" + task.verdict.reason + ")");
}

void Progress::ended(const run::Task& task) {
    std::string line(run::state_name(task.state));
    line.resize(11, ' ');
    if (task.state == State::failed)
        return print(log::error, line + std::string(trim(failure_text(task, repeats_))));
    if (task.state == State::blocked)
        return print(log::note, line + task.title() + " (a stage that it needs failed)");
    if (task.log.empty()) return;
    print(log::note, line + task.title() + " in " + format_duration(task.measured.seconds) +
                         cache_text(task.measured) + reuse_text(task.measured));
}

void Progress::progressed() {
    if (os::terminal_width()) return print();
    if (run::seconds_between(last_printed_) < longest_silence) return;
    for (const auto& task : tasks_)
        if (task.state == State::running) print(log::note, "running    " + running_text(task));
}

void Progress::notice(const std::string& message) {
    print(log::warn, message);
}

void Progress::print(void (*write)(std::string_view), const std::string& message) {
    const auto width = os::terminal_width();
    std::string drawing =
        live_line_count_ == 0 ? "" : "\r\x1b[" + std::to_string(live_line_count_) + "A\x1b[J";
    if (write) {
        std::cerr << std::exchange(drawing, "");
        write(message);
    }
    const std::string live = width ? live_lines(*width) : "";
    live_line_count_ = static_cast<std::size_t>(std::ranges::count(live, '\n'));
    last_printed_ = run::Clock::now();
    std::cerr << drawing + live;
}

std::string Progress::live_lines(std::size_t width) const {
    const auto ended = std::ranges::count_if(tasks_, &run::Task::has_ended);
    const std::string count =
        "[" + std::to_string(ended) + "/" + std::to_string(tasks_.size()) + "] ";
    std::string lines;
    // A line that wrapped could not be erased.
    for (const auto& task : tasks_)
        if (task.state == State::running)
            lines += (count + running_text(task)).substr(0, width - 1) + "\n";
    return lines;
}

} // namespace megabuild::report
