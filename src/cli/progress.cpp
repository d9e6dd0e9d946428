#include "cli/progress.hpp"

#include "base/units.hpp"
#include "diagnose/presentation.hpp"
#include "os/machine.hpp"

#include <iostream>

namespace megabuild::cli {
namespace {

using run::Stage;
using run::State;

/// CI services end a job that stays silent for long.
constexpr double longest_silence = 30;

std::string cache_text(const run::Measurements& measured) {
    const long long asked = measured.cache_hits + measured.cache_misses;
    return asked == 0 ? ""
                      : ", " + std::to_string(measured.cache_hits) + " of " +
                            std::to_string(asked) + " from the cache";
}

std::string running_text(const Stage& stage) {
    const run::Measurements& measured = stage.measured;
    const std::string steps = ", " + std::to_string(measured.steps_done) + "/" +
                              std::to_string(measured.steps_total) + " files";
    return stage.title() + ": " + format_duration(measured.seconds) +
           (measured.steps_total > 0 ? steps : "") + cache_text(measured);
}

std::string failure_text(const Stage& stage) {
    std::string text = stage.title() + " failed: " + stage.failure + "\n";
    if (stage.command.empty()) return text;
    text += "  $ " + stage.command + "\n";
    text += diagnose::findings_text(stage.findings, stage.log.string());
    return stage.findings.empty() ? text + "  log: " + stage.log.string() + "\n" : text;
}

} // namespace

void Progress::started(const Stage& stage) {
    print(os::terminal_width() ? "" : "started    " + stage.title() + " (" + stage.reason + ")\n");
}

void Progress::ended(const Stage& stage) {
    std::string line(run::state_name(stage.state));
    line.resize(11, ' ');
    if (stage.state == State::failed) return print(line + failure_text(stage));
    if (stage.state == State::blocked)
        return print(line + stage.title() + " (a stage that it needs failed)\n");
    print(line + stage.title() + " in " + format_duration(stage.measured.seconds) +
          cache_text(stage.measured) + "\n");
}

void Progress::progressed() {
    if (os::terminal_width()) return print("");
    if (run::seconds_since(last_printed_) < longest_silence) return;
    for (const auto& stage : stages_)
        if (stage.state == State::running) print("running    " + running_text(stage) + "\n");
}

void Progress::notice(const std::string& message) {
    print("warning: " + message + "\n");
}

void Progress::print(const std::string& lines) {
    const auto width = os::terminal_width();
    const std::string erase =
        live_line_count_ == 0 ? "" : "\r\x1b[" + std::to_string(live_line_count_) + "A\x1b[J";
    const std::string live = width ? live_lines(*width) : "";
    live_line_count_ = static_cast<std::size_t>(std::ranges::count(live, '\n'));
    last_printed_ = run::Clock::now();
    std::cerr << erase + lines + live;
}

std::string Progress::live_lines(std::size_t width) const {
    const auto ended = std::ranges::count_if(stages_, &Stage::has_ended);
    const std::string count =
        "[" + std::to_string(ended) + "/" + std::to_string(stages_.size()) + "] ";
    std::string lines;
    // A line that wrapped could not be erased.
    for (const auto& stage : stages_)
        if (stage.state == State::running)
            lines += (count + running_text(stage)).substr(0, width - 1) + "\n";
    return lines;
}

} // namespace megabuild::cli
