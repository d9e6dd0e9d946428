#pragma once

#include "run/events.hpp"

namespace megabuild::run {

/// Why a runner's wait ended. With nothing set, time has passed.
struct Wakeup {
    /// Their commands have ended.
    std::vector<Task*> ended;
    bool is_interrupted = false;
    /// If a disk is nearly full and nothing more can go, the message that says so.
    std::string no_room;
};

/// The machine, as far as the scheduler asks about it. Tests put a fake in its place.
class Runner {
public:
    virtual ~Runner() = default;

    virtual Time now() const = 0;
    /// Whether a task that compiles has a place to, beside those that are running.
    virtual bool has_lane_for(const Task& task) = 0;
    /// Takes one of the machine's job slots, if one is free. Each started task holds one.
    virtual bool take_slot() = 0;
    /// Starts the task's command, or throws, in which case it may set its `findings`.
    virtual void start(Task& task) = 0;
    /// Sleeps until a command ends, but not past `until`, and brings the measurements of the
    /// running tasks up to date.
    virtual Wakeup wait(Time until) = 0;
    /// For a task whose command ended or was cancelled. Sets its `failure` and `findings` if the
    /// command failed. May throw.
    virtual Products finish(Task& task) = 0;
    /// Returns the slot of a task that will not go on, and clears up after it.
    virtual void release(const Task& task) = 0;
    /// Ends every command. With `free_room`, their folders go too.
    virtual void cancel(bool free_room) = 0;

    /// If fewer jobs or more room may cure a failed task, arranges that and says so in words that
    /// follow "runs".
    virtual std::string cure(const Task& task) = 0;
    /// Keeps the log of a failed try, with `tag` in its name, and gives its place.
    virtual Path keep_log(const Task& task, const std::string& tag) = 0;
};

} // namespace megabuild::run
