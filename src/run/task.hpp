#pragma once

#include "diagnose/diagnosis.hpp"
#include "engine/phases.hpp"
#include "graph/graph.hpp"
#include "state/staleness.hpp"

#include <chrono>

/// A task is a stage as one run sees it: what it waits for, and how it went.
namespace megabuild::run {

using Clock = std::chrono::steady_clock;
using Time = Clock::time_point;

double seconds_between(Time start, Time end = Clock::now());

enum class State { waiting, running, done, up_to_date, failed, blocked, cancelled };

std::string_view state_name(State state);

/// What a stage held from this many seconds after its start, until the next reading.
struct Reading {
    double seconds = 0;
    std::uint64_t memory = 0, disk = 0;
    /// What `os::busy_seconds` gave then.
    double busy_seconds = 0;
};

/// A stage entered this phase, this many seconds after its start.
struct PhaseStart {
    engine::Phase phase;
    double seconds = 0;
};

struct Measurements {
    /// Seconds from the start of the run, and the stage's own.
    double start = 0, seconds = 0;
    std::vector<PhaseStart> phases;
    engine::Steps steps;
    /// An estimate for the steps that are left.
    std::optional<double> seconds_left;
    /// Objects built, from the cache or not, and how many of those its tree already had.
    long long compiles = 0, recompiles = 0;
    /// Objects of the last run that needed no compile.
    long long reused = 0;
    long long cache_hits = 0, cache_misses = 0;
    /// `peak_packages` is what its folders shared with the package cache.
    std::uint64_t peak_memory = 0, peak_disk = 0, peak_packages = 0;
    std::vector<Reading> readings;
    /// Objects, each with the seconds that it took.
    std::map<std::string, double> slowest_files;
};

struct Task {
    /// Its job's graph, which outlives it, and its stage there.
    const graph::Graph* graph = nullptr;
    graph::Index index = 0;
    state::Verdict verdict;
    /// The stage's edges, as places in the run's tasks.
    graph::Indexes needs, needs_one_of;

    State state = State::waiting;
    Measurements measured;
    /// Those that failed, and were followed by another.
    std::vector<Measurements> earlier_tries;
    Path log;
    /// Empty until a command has started.
    std::string command;
    /// What went wrong, in a line.
    std::string failure;
    /// What the log of a failed command says.
    diagnose::Findings findings;

    const graph::Stage& stage() const { return graph->stages[index]; }
    std::string title() const { return stage().id.title(); }
    /// The title, as part of a file's name.
    std::string file_name() const;
    bool is_test() const { return stage().kind == graph::StageKind::test; }
    bool succeeded() const { return state == State::done || state == State::up_to_date; }
    bool has_ended() const { return state != State::waiting && state != State::running; }
};

/// In the order in which they should start.
using Tasks = std::vector<Task>;

/// Adds a task for each stage that `is_chosen` picks. Edges to the others are dropped.
void add_tasks(Tasks& tasks, const graph::Graph& graph, const std::vector<state::Verdict>& verdicts,
               const std::function<bool(graph::Index)>& is_chosen);

} // namespace megabuild::run
