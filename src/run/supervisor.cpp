#include "run/supervisor.hpp"

#include "base/error.hpp"
#include "diagnose/diagnosis.hpp"
#include "os/machine.hpp"

#include <array>
#include <sstream>
#include <thread>

namespace megabuild::run {
namespace {

constexpr std::array seconds_before_retry{2, 15, 60};

std::string retry_notice(const std::string& subject, std::size_t retry) {
    return subject + " failed on the network; try " + std::to_string(retry + 2) + " of " +
           std::to_string(seconds_before_retry.size() + 1) + " follows in " +
           std::to_string(seconds_before_retry.at(retry)) + "s";
}

void pause_before(std::size_t retry, Clock::time_point deadline) {
    const auto end =
        std::min(deadline, Clock::now() + std::chrono::seconds(seconds_before_retry.at(retry)));
    while (Clock::now() < end && !os::interrupt())
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
}

/// Lets the stages that failed on the network wait again, with all that were blocked. Returns their
/// titles.
Strings revive_network_failures(Stages& stages, std::size_t retry) {
    Strings titles;
    for (auto& stage : stages) {
        if (stage.state != State::failed || !diagnose::failed_on_network(stage.findings)) continue;
        titles.push_back(stage.title());
        stage.wait_again("network-" + std::to_string(retry + 1));
    }
    for (auto& stage : stages)
        if (!titles.empty() && stage.state == State::blocked) stage.state = State::waiting;
    return titles;
}

} // namespace

bool supervise(Stages& stages, Context& context, Observer& observer, Clock::time_point deadline) {
    const auto start = Clock::now();
    execute(stages, context, observer, deadline);
    for (std::size_t retry = 0; retry < seconds_before_retry.size() && !os::interrupt(); ++retry) {
        const Strings titles = revive_network_failures(stages, retry);
        if (titles.empty()) break;
        observer.notice(retry_notice(join(titles, ", "), retry));
        pause_before(retry, deadline);
        std::vector<Stage*> revived;
        for (auto& stage : stages)
            if (stage.state == State::waiting) revived.push_back(&stage);
        const double offset = seconds_since(start);
        execute(stages, context, observer, deadline);
        for (Stage* stage : revived) stage->measured.start += stage->command.empty() ? 0 : offset;
    }
    const bool ran_out = !os::interrupt() && Clock::now() >= deadline &&
                         std::ranges::count(stages, State::cancelled, &Stage::state) > 0;
    // A core that was already being packaged has a whole tree.
    for (auto& stage : stages)
        if (ran_out && stage.state == State::cancelled && stage.kind == "core" &&
            !stage.command.empty())
            stage.conclude(stage, false);
    return ran_out;
}

void retry_on_network(const std::function<void()>& work, const Path& feedstock,
                      Clock::time_point deadline,
                      const std::function<void(const std::string&)>& notice) {
    for (std::size_t retry = 0;; ++retry) {
        try {
            return work();
        } catch (const Failure& failure) {
            std::istringstream message(failure.what());
            if (retry == seconds_before_retry.size() || Clock::now() >= deadline ||
                !diagnose::failed_on_network(diagnose::examine(message, feedstock)))
                throw;
        }
        notice(retry_notice("a solve", retry));
        pause_before(retry, deadline);
    }
}

} // namespace megabuild::run
