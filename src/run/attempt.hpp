#pragma once

#include "run/events.hpp"
#include "run/job.hpp"
#include "run/machine.hpp"

namespace megabuild::run {

/// One try at a stage: what comes before its command, and what is made of the result.
class Attempt {
public:
    virtual ~Attempt() = default;

    /// Lays out all that the stage receives, and gives its command.
    virtual os::Command prepare() = 0;
    /// For after the command, however it ended. Adds to the task's measurements.
    virtual Products conclude(bool succeeded) = 0;
};

/// What an attempt works with.
struct Workshop {
    const Job& job;
    state::Store& store;
    Machine& machine;
    /// The main lane and its cache, for a test.
    Lane lane;
    CompilerCache& cache;
    /// The task's own, and empty.
    Path temp;
    /// Those of the channels' addresses.
    const Strings& secrets;
    bool runs_tests = true;
    /// A generated script is to stop at its end, and leave a Scene.
    bool stops_for_shell = false;
    /// Objects, copies and tools pass from one stage to the next. Not for a shell, in which a write
    /// to a kept object would also reach the tree that has it.
    bool reuses_earlier_work = false;
    /// Another stage is about to need the same tools.
    bool expects_company = false;
};

/// `look` is one at the job's inputs that has just been taken, and so saves listing them again.
std::unique_ptr<Attempt> build_attempt(Task& task, Workshop workshop,
                                       std::unique_ptr<state::Inputs> look = {});
std::unique_ptr<Attempt> test_attempt(const Task& task, Workshop workshop);

} // namespace megabuild::run
