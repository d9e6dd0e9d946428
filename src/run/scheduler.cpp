#include "run/scheduler.hpp"

#include "base/error.hpp"
#include "os/machine.hpp"
#include "place/variables.hpp"
#include "run/disk_guard.hpp"
#include "run/memory_guard.hpp"
#include "run/meter.hpp"

#include <list>
#include <thread>
#include <utility>

namespace megabuild::run {
namespace {

constexpr auto poll_pause = std::chrono::milliseconds(20),
               sample_pause = std::chrono::milliseconds(300);

bool is_blocked(const Stage& stage) {
    const auto has_failed = [](const Stage* other) {
        return other->has_ended() && !other->succeeded();
    };
    return std::ranges::any_of(stage.needs, has_failed) ||
           (!stage.needs_one_of.empty() && std::ranges::all_of(stage.needs_one_of, has_failed));
}

bool is_ready(const Stage& stage) {
    return std::ranges::all_of(stage.needs, &Stage::succeeded) &&
           std::ranges::all_of(stage.needs_one_of, &Stage::has_ended);
}

std::string log_name(const Stage& stage) {
    std::string name = stage.title();
    std::ranges::replace_if(
        name, [](char letter) { return has_text(" /\\:*?\"<>|", {&letter, 1}); }, '_');
    return name + ".log";
}

class Scheduler {
public:
    Scheduler(Stages& stages, Context& context, Observer& observer, Clock::time_point deadline)
        : stages_(stages), context_(context), observer_(observer), deadline_(deadline),
          memory_(context), disk_(context, stages) {}

    void run() {
        for (auto next_sample = start_;
             !std::ranges::all_of(stages_, &Stage::has_ended) && !must_stop();) {
            // Tests go first: a compile would take every free slot and keep it.
            start_ready(true);
            start_ready(false);
            std::this_thread::sleep_for(poll_pause);
            if (Clock::now() >= next_sample) {
                sample();
                next_sample = Clock::now() + sample_pause;
            }
            running_.remove_if([&](Task& task) { return end_if_exited(task); });
            stop_if_disk_is_full();
        }
        if (must_stop()) cancel();
    }

private:
    struct Task {
        Stage& stage;
        std::optional<Meter> meter;
        std::optional<os::ProcessTree> process;
    };

    void sample() {
        std::uint64_t memory = 0;
        for (auto& task : running_) memory += task.meter->sample(*task.process);
        context_.compiler_cache.watch();
        pass_on_notices();
        observer_.progressed();
        // A hand-written script takes its job count once, and no slots.
        if (std::ranges::any_of(running_,
                                [](const Task& task) { return task.stage.kind == "job"; }))
            return;
        if (const auto message = memory_.watch(seconds_since(start_), memory); !message.empty())
            observer_.notice(message);
    }

    void stop_if_disk_is_full() {
        if (std::ranges::all_of(stages_, &Stage::has_ended)) return;
        const std::string reason = disk_.watch();
        pass_on_notices();
        if (reason.empty()) return;
        std::vector<Path> unfinished;
        for (auto& task : running_) {
            task.stage.failure = reason;
            std::ranges::copy(task.stage.scratch, std::back_inserter(unfinished));
        }
        cancel();
        std::ranges::for_each(unfinished, os::remove_folder);
        observer_.notice(reason);
    }

    bool must_stop() const { return os::interrupt() || Clock::now() >= deadline_; }

    void pass_on_notices() {
        for (Strings* notices :
             {&disk_.notices, &context_.channel.notices, &context_.compiler_cache.notices})
            for (const auto& message : std::exchange(*notices, {})) observer_.notice(message);
    }

    void start_ready(bool tests) {
        for (auto& stage : stages_) {
            if (stage.state != State::waiting || stage.is_test() != tests) continue;
            const bool folder_is_taken = std::ranges::any_of(
                running_, [](const Task& task) { return !task.stage.is_test(); });
            // Two engines of a cross build would swap the same entries of their package cache.
            const bool may_start =
                running_.empty() || (context_.emulators.empty() && (tests || !folder_is_taken));
            if (is_blocked(stage)) {
                stage.state = State::blocked;
                observer_.ended(stage);
            } else if (is_ready(stage) && may_start && context_.jobserver.try_take()) {
                start(stage);
            }
        }
    }

    void start(Stage& stage) {
        stage.state = State::running;
        stage.measured.start = seconds_since(start_);
        stage.log = context_.workspace.logs() / log_name(stage);
        observer_.started(stage);
        Task& task = running_.emplace_back(stage);
        try {
            write_atomically(stage.log, "");
            for (const auto& folder : stage.scratch) {
                os::remove_folder(folder);
                std::filesystem::create_directories(folder);
            }
            if (!stage.is_test()) {
                disk_.before_compile();
                memory_.before_compile();
                context_.compiler_cache.ensure_running();
            }
            os::Command command = stage.prepare(stage);
            for (const auto& [name, folder] : place::temp_variables(command.folder))
                command.environment[name] = folder;
            stage.command = command.text();
            write_atomically(stage.log, "$ " + stage.command + "\n");
            task.meter.emplace(stage, stage.is_test() ? nullptr : &context_.compiler_cache);
            task.process.emplace(command, stage.log);
        } catch (const std::exception& error) {
            running_.pop_back();
            stage.failure = error.what();
            release(stage);
        }
    }

    bool end_if_exited(Task& task) {
        const auto status = task.process->exit_status();
        if (!status) return false;
        Stage& stage = task.stage;
        task.process.reset();
        task.meter->finish();
        context_.peak_packages = std::max(context_.peak_packages, task.meter->peak_packages());
        task.meter.reset();
        if (*status != 0)
            stage.failure = "the command ended with status " + std::to_string(*status);
        try {
            stage.conclude(stage, *status == 0);
            if (*status != 0)
                stage.findings = diagnose::examine_failure(stage.log, context_.workspace.feedstock);
            // What a failed stage left stays until the next one needs the folder.
            if (*status == 0) std::ranges::for_each(stage.scratch, os::remove_folder);
        } catch (const std::exception& error) {
            stage.failure = error.what();
        }
        if (stage.failure.empty() || !retry(stage)) release(stage);
        return true;
    }

    /// Lets a failed stage wait again, if fewer jobs or more room may cure it.
    bool retry(Stage& stage) {
        std::string reason = memory_.cure(stage);
        if (reason.empty()) reason = disk_.cure(stage);
        if (reason.empty()) return false;
        const Path kept = stage.wait_again("attempt-" + std::to_string(++retries_));
        observer_.notice(stage.title() + " runs " + reason + "; see " + kept.string());
        stage.reason = reason;
        return_slot(stage);
        return true;
    }

    void return_slot(const Stage& stage) {
        context_.jobserver.give_back();
        if (!stage.is_test()) context_.jobserver.recover_lost_slots();
    }

    void release(Stage& stage) {
        stage.state = stage.failure.empty() ? State::done : State::failed;
        return_slot(stage);
        pass_on_notices();
        observer_.ended(stage);
    }

    void cancel() {
        running_.clear();
        context_.compiler_cache.kill();
        for (auto& stage : stages_) {
            if (stage.has_ended()) continue;
            const bool was_running = stage.state == State::running;
            stage.state = State::cancelled;
            if (!was_running) continue;
            // Stages that failed on the network may still be tried again.
            return_slot(stage);
            observer_.ended(stage);
        }
        pass_on_notices();
    }

    Stages& stages_;
    Context& context_;
    Observer& observer_;
    Clock::time_point deadline_;
    MemoryGuard memory_;
    DiskGuard disk_;
    int retries_ = 0;
    Clock::time_point start_ = Clock::now();
    std::list<Task> running_;
};

} // namespace

void execute(Stages& stages, Context& context, Observer& observer, Clock::time_point deadline) {
    Scheduler(stages, context, observer, deadline).run();
}

} // namespace megabuild::run
