#pragma once

#include "base/files.hpp"

#include <memory>

/// One limit on the compiles, links and tests that run at once, shared by all stages of a run.
namespace megabuild::os {

/// A pool of job slots in GNU make's protocol, which Ninja follows from 1.13.
class Jobserver {
public:
    Jobserver(const Path& pipe, unsigned slots);
    ~Jobserver();
    Jobserver(const Jobserver&) = delete;
    Jobserver& operator=(const Jobserver&) = delete;

    /// Takes a slot if one is free. A client runs its first job without asking, so each needs one
    /// taken for it.
    bool try_take();
    /// Returns a slot that `try_take` gave.
    void give_back();
    /// Refills the slots that a killed client never returned. Call it only while no client runs.
    void recover_lost_slots();
    /// The value of MAKEFLAGS that leads a client here.
    std::string makeflags() const;

    /// Holds back all but `slots`, each as soon as its job ends, or returns some that were held
    /// back.
    void limit_to(unsigned slots);
    /// The slots that are not held back yet.
    unsigned open_slots() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace megabuild::os
