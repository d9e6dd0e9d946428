#pragma once

#include "diagnose/diagnosis.hpp"
#include "os/process.hpp"

#include <chrono>
#include <deque>
#include <functional>

namespace megabuild::run {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start);

enum class State { waiting, running, done, up_to_date, failed, blocked, cancelled };

std::string_view state_name(State state);

/// What a stage held from this many seconds after its start, until the next reading.
struct Reading {
    double seconds = 0;
    std::uint64_t memory = 0, disk = 0;
};

struct Measurements {
    /// Seconds from the start of the run, and the stage's own.
    double start = 0, seconds = 0;
    /// Ninja's steps so far, and in all.
    long long steps_done = 0, steps_total = 0;
    /// Objects built, from the cache or not, and how many of those the core stage had built
    /// already.
    long long compiles = 0, core_compiles = 0;
    long long cache_hits = 0, cache_misses = 0;
    std::uint64_t peak_memory = 0, peak_disk = 0;
    std::vector<Reading> readings;
    /// Objects, each with the seconds that it took.
    std::map<std::string, double> slowest_files;
};

/// One command of a build, with what it waits for and how it went.
struct Stage {
    std::string job;
    /// "core", "bindings", "metapackage", "suite", "test", or "job" for all of a hand-written
    /// recipe's job.
    std::string kind;
    /// Unique within the job, such as "bindings 3.12".
    std::string name;
    /// The package's path in the channel, if the stage is about one.
    std::string package;
    /// Why it has to run. Empty if it is up to date.
    std::string reason;

    /// It runs after all of `needs` succeeded, and after `needs_one_of` all ended and one
    /// succeeded.
    std::vector<const Stage*> needs, needs_one_of;
    /// Gets things ready and gives the command, which works in `scratch`.
    std::function<os::Command(Stage&)> prepare;
    /// Keeps what the command made. It is called after a failed command too.
    std::function<void(Stage&, bool succeeded)> conclude;
    /// Emptied before the stage, and removed after it succeeds.
    std::vector<Path> scratch;

    State state = State::waiting;
    Measurements measured;
    Path log;
    std::string command;
    /// What went wrong, in a line.
    std::string failure;
    /// What the log of a failed command says.
    diagnose::Findings findings;

    /// Compiles take turns in one folder, since sccache only hits at the same path. Tests run
    /// beside them.
    bool is_test() const { return kind == "test"; }
    bool succeeded() const { return state == State::done || state == State::up_to_date; }
    bool has_ended() const { return state != State::waiting && state != State::running; }
    std::string title() const { return job + " " + name; }
    /// Forgets a failed try. Returns the place of its log, which now has `log_tag` in its name.
    Path wait_again(const std::string& log_tag);
};

/// In the order in which they should start. Stages point at one another, so they never move.
using Stages = std::deque<Stage>;

/// A stage with no reason to run is added as up to date.
Stage& add_stage(Stages& stages, Stage stage);

} // namespace megabuild::run
