#include "os/jobserver.hpp"

#include "os/token_pool.hpp"

#include <algorithm>
#include <atomic>
#include <thread>

namespace megabuild::os {

struct Jobserver::State {
    State(const Path& pipe, unsigned count) : pool(pipe), slots(count) {}

    /// Ninja takes a slot again within a millisecond of returning it, so only a thread that waits
    /// for one gets it.
    void hold_back() {
        for (; held > to_hold; --held) pool.put(1);
        while (held < to_hold && pool.take()) ++held;
        if (held == to_hold) return;
        collector = std::jthread([this](const std::stop_token& stop) {
            while (held < to_hold && !stop.stop_requested())
                if (pool.take(std::chrono::milliseconds(50))) ++held;
        });
    }

    const TokenPool pool;
    const unsigned slots;
    unsigned taken = 0, to_hold = 0;
    std::atomic<unsigned> held = 0;
    std::jthread collector;
};

Jobserver::Jobserver(const Path& pipe, unsigned slots)
    : state_(std::make_unique<State>(pipe, slots)) {
    state_->pool.put(slots);
}

Jobserver::~Jobserver() = default;

bool Jobserver::try_take() {
    if (state_->held < state_->to_hold || !state_->pool.take()) return false;
    ++state_->taken;
    return true;
}

void Jobserver::give_back() {
    --state_->taken;
    state_->pool.put(1);
}

void Jobserver::recover_lost_slots() {
    state_->collector = {};
    while (state_->pool.take()) {
    }
    state_->held = 0;
    state_->pool.put(state_->slots - std::min(state_->slots, state_->taken));
    state_->hold_back();
}

std::string Jobserver::makeflags() const {
    return "-j" + std::to_string(state_->slots) + " --jobserver-auth=" + state_->pool.address();
}

void Jobserver::limit_to(unsigned slots) {
    state_->collector = {};
    state_->to_hold = state_->slots - std::clamp(slots, 1U, state_->slots);
    state_->hold_back();
}

unsigned Jobserver::open_slots() const {
    return state_->slots - state_->held;
}

} // namespace megabuild::os
