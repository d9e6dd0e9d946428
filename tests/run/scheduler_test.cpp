#include "graph/recorded.hpp"
#include "run/scheduler.hpp"

#include <doctest/doctest.h>

#include <deque>
#include <utility>

using namespace megabuild;
using namespace std::chrono_literals;
using run::State;
using run::Task;

namespace {

/// Runs a graph in made-up time, in which each command takes ten seconds, and notes the events.
struct Rig : run::Runner, run::Listener {
    explicit Rig(const std::string& recipe) : graph(recorded_graph(recipe)) {
        const std::vector<state::Verdict> verdicts(graph.stages.size(), {.reason = "new"});
        run::add_tasks(tasks, graph, verdicts, [](graph::Index) { return true; });
    }

    bool run(run::Limits limits = {}) { return run::schedule(tasks, *this, {this}, limits); }

    Task& task(const std::string& name) {
        return tasks.at(static_cast<std::size_t>(&stage_named(graph, name) - graph.stages.data()));
    }

    long count(State state) const { return std::ranges::count(tasks, state, &Task::state); }

    long compiles() const {
        return std::ranges::count_if(ends, [](auto& end) { return !end.first->is_test(); });
    }

    run::Time now() const override { return time; }
    bool has_lane_for(const Task&) override { return compiles() < lanes; }
    bool take_slot() override { return free_slots > 0 && free_slots-- > 0; }

    void start(Task& started) override {
        if (started.stage().id.name == cannot_start) throw Failure("no such program");
        ends[&started] = time + 10s;
        starts[started.stage().id.name].push_back(run::seconds_between({}, time));
        most_compiles = std::max(most_compiles, compiles());
        most_running = std::max(most_running, ends.size());
    }

    run::Wakeup wait(run::Time until) override {
        ++waits;
        for (const auto& [running, end] : ends) until = std::min(until, end);
        REQUIRE(until != run::Time::max());
        if (trouble_at && *trouble_at <= until) {
            time = *std::exchange(trouble_at, std::nullopt);
            return trouble;
        }
        time = until;
        run::Wakeup wakeup;
        for (const auto& [running, end] : ends)
            if (end <= time) wakeup.ended.push_back(running);
        return wakeup;
    }

    run::Products finish(Task& ended) override {
        if (auto& kinds = failures[ended.stage().id.name]; !kinds.empty()) {
            ended.failure = "status 1";
            ended.findings = {{.kind = kinds.front()}};
            kinds.pop_front();
        }
        return {};
    }

    void release(const Task& released) override {
        std::erase_if(ends, [&](const auto& end) { return end.first == &released; });
        ++free_slots;
    }

    void cancel(bool free_room) override { room_was_freed = free_room; }

    std::string cure(const Task& failed) override {
        return diagnose::ran_out_of_memory(failed.findings) ? "again with fewer jobs" : "";
    }

    Path keep_log(const Task&, const std::string& tag) override {
        return kept_logs.emplace_back(tag);
    }

    void produced(const Task& producer, const run::Products&) override {
        producers.push_back(producer.stage().id.name);
        if (producers.back() == cannot_record) throw Failure("the journal cannot be written");
    }

    void ended(const Task&) override { ++endings; }
    void notice(const std::string& message) override { notices.push_back(message); }

    const graph::Graph graph;
    run::Tasks tasks;
    // What happens.
    int free_slots = 4;
    long lanes = 1;
    std::map<std::string, std::deque<std::string>> failures;
    std::string cannot_start, cannot_record;
    std::optional<run::Time> trouble_at;
    run::Wakeup trouble;
    // What was seen.
    run::Time time;
    std::map<Task*, run::Time> ends;
    std::map<std::string, std::vector<double>> starts;
    Strings notices, kept_logs, producers;
    long most_compiles = 0;
    std::size_t most_running = 0, waits = 0, endings = 0;
    bool room_was_freed = false;
};

} // namespace

TEST_CASE("compiles take turns, tests run beside them, and nothing starts before what it needs") {
    Rig rig("chain");
    CHECK(!rig.run());
    CHECK(rig.count(State::done) == 10);
    CHECK(rig.most_compiles == 1);
    CHECK(rig.most_running > 1);
    for (const auto& task : rig.tasks)
        for (const auto needed : task.needs)
            CHECK(rig.tasks[needed].measured.start + 10 <= task.measured.start);
}

TEST_CASE("compiles run side by side where the runner has lanes for them") {
    Rig one("chain"), two("chain");
    two.lanes = 2;
    one.run();
    two.run();
    CHECK(two.most_compiles == 2);
    CHECK(two.count(State::done) == 10);
    CHECK(two.time < one.time);
}

TEST_CASE("the scheduler wakes only when a command ends") {
    Rig rig("chain");
    rig.run();
    CHECK(rig.waits == static_cast<std::size_t>(run::seconds_between({}, rig.time) / 10));
}

TEST_CASE("one job slot, or a cross build, runs one command at a time") {
    Rig one_slot("chain"), cross("chain");
    one_slot.free_slots = 1;
    one_slot.run();
    cross.run({.one_at_a_time = true});
    CHECK(one_slot.most_running == 1);
    CHECK(cross.most_running == 1);
    CHECK(one_slot.count(State::done) + cross.count(State::done) == 20);
}

TEST_CASE("a failure blocks only what needs it, however it comes") {
    Rig rig("chain");
    SUBCASE("in the command") {
        rig.failures["fixture"] = {"unknown"};
    }
    SUBCASE("before the command") {
        rig.cannot_start = "fixture";
    }
    SUBCASE("in a listener") {
        rig.cannot_record = "fixture";
    }
    rig.run();
    CHECK(rig.task("fixture").state == State::failed);
    CHECK(rig.task("test fixture").state == State::blocked);
    CHECK(rig.task("test top").state == State::blocked);
    CHECK(rig.count(State::done) == 7);
    CHECK(rig.endings == 10);
    CHECK(rig.free_slots == 4);
}

TEST_CASE("a task that needs one of several runs after all have ended, if one succeeded") {
    Rig rig("chain");
    const auto place_of = [&](const char* name) {
        return static_cast<graph::Index>(&rig.task(name) - rig.tasks.data());
    };
    Task& last = rig.tasks.back();
    last.needs.clear();
    last.needs_one_of = {place_of("mid"), place_of("leaf")};
    rig.failures["mid"] = {"unknown"};
    SUBCASE("one did") {
        rig.run();
        CHECK(last.state == State::done);
        CHECK(last.measured.start > rig.task("leaf").measured.start);
    }
    SUBCASE("none did") {
        rig.failures["leaf"] = {"unknown"};
        rig.run();
        CHECK(last.state == State::blocked);
    }
}

TEST_CASE("a task that is up to date does not run, and holds nothing back") {
    Rig rig("chain");
    rig.task("leaf").state = State::up_to_date;
    rig.run();
    CHECK(!rig.starts.contains("leaf"));
    CHECK(rig.count(State::done) == 9);
}

TEST_CASE("a network failure is tried again after growing pauses, while other tasks go on") {
    Rig rig("chain");
    auto& failures = rig.failures["test top"] = {3, "network-error"};
    SUBCASE("and passes") {
        rig.run();
        CHECK(rig.count(State::done) == 10);
    }
    SUBCASE("and then fails for good") {
        failures.emplace_back("network-error");
        rig.run();
        CHECK(rig.task("test top").state == State::failed);
    }
    const auto& starts = rig.starts["test top"];
    CHECK(starts == std::vector{starts[0], starts[0] + 12, starts[0] + 37, starts[0] + 107});
    CHECK(rig.kept_logs == Strings{"network-1", "network-2", "network-3"});
    CHECK(rig.notices.back() == "job test top failed on the network; try 4 of 4 follows in 60s");
}

TEST_CASE("a failure that the runner cures runs again at once") {
    Rig rig("staged");
    rig.failures["library"] = {"oom-kill"};
    rig.run();
    CHECK(rig.starts["library"] == std::vector<double>{0, 10});
    CHECK(rig.task("library").verdict.reason == "again with fewer jobs");
    CHECK(rig.task("library").earlier_tries.size() == 1);
    CHECK(rig.notices == Strings{"job library runs again with fewer jobs; see attempt-1"});
    CHECK(rig.count(State::done) == 10);
}

TEST_CASE("the time budget cancels what is unfinished, and still takes what that produced") {
    Rig rig("staged");
    CHECK(rig.run({.deadline = run::Time(5s)}));
    CHECK(rig.time == run::Time(5s));
    CHECK(rig.count(State::cancelled) == 10);
    CHECK(rig.producers == Strings{"library"});
    CHECK(rig.free_slots == 4);
}

TEST_CASE("a budget that ends with the last task has not run out") {
    Rig unhurried("staged"), hurried("staged");
    unhurried.run();
    CHECK(!hurried.run({.deadline = unhurried.time}));
}

TEST_CASE("an interrupt or a full disk cancels the rest, and keeps what was done") {
    Rig rig("staged");
    rig.trouble_at = run::Time(15s);
    SUBCASE("an interrupt") {
        rig.trouble.is_interrupted = true;
    }
    SUBCASE("a full disk") {
        rig.trouble.no_room = "no room";
    }
    CHECK(!rig.run());
    CHECK(rig.task("library").state == State::done);
    CHECK(rig.count(State::cancelled) == 9);
    CHECK(rig.task("test library").failure == rig.trouble.no_room);
    CHECK(rig.room_was_freed == !rig.trouble.no_room.empty());
    CHECK(rig.free_slots == 4);
}
