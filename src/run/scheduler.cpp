#include "run/scheduler.hpp"

#include <utility>

namespace megabuild::run {
namespace {

using graph::Pool;

class Scheduler {
public:
    Scheduler(Tasks& tasks, Runner& runner, const Listeners& listeners, Limits limits)
        : tasks_(tasks), runner_(runner), listeners_(listeners), limits_(limits) {}

    bool run() {
        while (!all_have_ended()) {
            if (runner_.now() >= limits_.deadline) {
                cancel("");
                return true;
            }
            // Tests go first: a compile would take every free slot and keep it.
            for (const Pool pool : {Pool::test, Pool::compile}) start_ready(pool);
            block_hopeless();
            if (all_have_ended()) break;
            const Wakeup wakeup = runner_.wait(next_moment());
            for (Task* task : wakeup.ended) {
                keep_products(*task);
                settle(*task);
            }
            block_hopeless();
            tell(&Listener::progressed);
            if (wakeup.is_interrupted)
                cancel("");
            else if (!wakeup.no_room.empty() && !all_have_ended())
                cancel(wakeup.no_room);
        }
        return false;
    }

private:
    struct NetworkRetries {
        std::size_t count = 0;
        Time not_before;
    };

    template <class... Parameters, class... Arguments>
    void tell(void (Listener::*event)(Parameters...), const Arguments&... arguments) const {
        for (Listener* listener : listeners_) (listener->*event)(arguments...);
    }

    bool all_have_ended() const { return std::ranges::all_of(tasks_, &Task::has_ended); }

    Time next_moment() const {
        Time moment = limits_.deadline;
        for (const auto& [task, retries] : network_retries_)
            if (task->state == State::waiting && retries.not_before > runner_.now())
                moment = std::min(moment, retries.not_before);
        return moment;
    }

    bool is_ready(const Task& task) const {
        const auto retries = network_retries_.find(&task);
        return (retries == network_retries_.end() || retries->second.not_before <= runner_.now()) &&
               std::ranges::all_of(task.needs,
                                   [&](auto other) { return tasks_[other].succeeded(); }) &&
               std::ranges::all_of(task.needs_one_of,
                                   [&](auto other) { return tasks_[other].has_ended(); }) &&
               !is_hopeless(task);
    }

    bool is_hopeless(const Task& task) const {
        const auto has_failed = [&](graph::Index other) {
            return tasks_[other].has_ended() && !tasks_[other].succeeded();
        };
        return std::ranges::any_of(task.needs, has_failed) ||
               (!task.needs_one_of.empty() && std::ranges::all_of(task.needs_one_of, has_failed));
    }

    bool has_room(const Task& task) {
        if (limits_.one_at_a_time)
            return std::ranges::count(tasks_, State::running, &Task::state) == 0;
        return task.stage().pool == Pool::test || runner_.has_lane_for(task);
    }

    /// Edges point backwards, so one pass reaches all that a failure blocks.
    void block_hopeless() {
        for (auto& task : tasks_)
            if (task.state == State::waiting && is_hopeless(task)) end(task, State::blocked);
    }

    void start_ready(Pool pool) {
        for (auto& task : tasks_)
            if (task.state == State::waiting && task.stage().pool == pool && is_ready(task) &&
                has_room(task) && runner_.take_slot())
                start(task);
    }

    void start(Task& task) {
        task.state = State::running;
        task.measured = {.start = seconds_between(start_, runner_.now())};
        try {
            tell(&Listener::started, task);
            runner_.start(task);
        } catch (const std::exception& error) {
            task.failure = error.what();
            settle(task);
        }
    }

    void keep_products(Task& task) {
        try {
            tell(&Listener::produced, task, runner_.finish(task));
        } catch (const std::exception& error) {
            if (task.failure.empty()) task.failure = error.what();
        }
    }

    /// For a task whose try is over.
    void settle(Task& task) {
        task.state = task.failure.empty() ? State::done : State::failed;
        runner_.release(task);
        if (task.state == State::done || !try_again(task)) end(task, task.state);
    }

    /// Lets a failed task wait again, if fewer jobs, more room or some patience may cure it.
    bool try_again(Task& task) {
        if (const std::string cure = runner_.cure(task); !cure.empty()) {
            const Path log = runner_.keep_log(task, "attempt-" + std::to_string(++cures_));
            tell(&Listener::notice, task.title() + " runs " + cure + "; see " + log.string());
            task.verdict.reason = cure;
        } else if (diagnose::failed_on_network(task.findings) &&
                   network_retries_[&task].count < network_pauses.size()) {
            NetworkRetries& retries = network_retries_[&task];
            runner_.keep_log(task, "network-" + std::to_string(retries.count + 1));
            tell(&Listener::notice, network_notice(task.title(), retries.count));
            retries.not_before = runner_.now() + network_pauses.at(retries.count++);
        } else {
            return false;
        }
        task.state = State::waiting;
        task.earlier_tries.push_back(std::exchange(task.measured, {}));
        task.failure.clear();
        task.findings.clear();
        return true;
    }

    void end(Task& task, State state) {
        task.state = state;
        tell(&Listener::ended, task);
    }

    /// A stop for room spares a task that only waits for the network, as it filled no disk.
    void cancel(const std::string& no_room) {
        const bool is_anything_running =
            std::ranges::count(tasks_, State::running, &Task::state) > 0;
        runner_.cancel(!no_room.empty());
        for (auto& task : tasks_) {
            const bool is_spared = !no_room.empty() && is_anything_running &&
                                   task.state == State::waiting && network_retries_.contains(&task);
            if (task.has_ended() || is_spared) continue;
            if (task.state == State::running) {
                task.state = State::cancelled;
                task.failure = no_room;
                keep_products(task);
                runner_.release(task);
            }
            end(task, State::cancelled);
        }
        if (!no_room.empty()) tell(&Listener::notice, no_room);
    }

    Tasks& tasks_;
    Runner& runner_;
    const Listeners& listeners_;
    const Limits limits_;
    const Time start_ = runner_.now();
    int cures_ = 0;
    std::map<const Task*, NetworkRetries> network_retries_;
};

} // namespace

std::string network_notice(const std::string& subject, std::size_t retry) {
    return subject + " failed on the network; try " + std::to_string(retry + 2) + " of " +
           std::to_string(network_pauses.size() + 1) + " follows in " +
           std::to_string(network_pauses.at(retry).count()) + "s";
}

bool schedule(Tasks& tasks, Runner& runner, const Listeners& listeners, Limits limits) {
    return Scheduler(tasks, runner, listeners, limits).run();
}

} // namespace megabuild::run
