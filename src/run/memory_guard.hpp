#pragma once

#include "place/throttle.hpp"
#include "run/machine.hpp"
#include "run/task.hpp"

namespace megabuild::run {

/// Holds back job slots while memory is short, and halves them when a compiler is killed for it.
class MemoryGuard {
public:
    explicit MemoryGuard(Machine& machine) : machine_(machine), throttle_(machine.allowance.jobs) {}

    /// A stage that compiles alone starts with every slot.
    void before_compile(bool is_alone);
    /// Otherwise each link takes one slot, as it might wait for ever for more.
    void let_links_gather(bool may_gather);
    /// `used` is what all of the build's processes hold. Gives a message if a slot is held back for
    /// the first time.
    std::string watch(double seconds, std::uint64_t used);
    /// If fewer jobs may cure a failed stage, lowers their count and gives the reason to run it
    /// again.
    std::string cure(const Task& task);

private:
    void apply();

    Machine& machine_;
    place::Throttle throttle_;
    bool has_told_ = false, links_gather_ = true;
};

} // namespace megabuild::run
