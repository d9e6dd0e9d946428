#include "run/local_runner.hpp"

#include "os/machine.hpp"
#include "run/attempt.hpp"
#include "run/disk_guard.hpp"
#include "run/lanes.hpp"
#include "run/memory_guard.hpp"
#include "run/meter.hpp"
#include "run/stage_log.hpp"

#include <semaphore>

namespace megabuild::run {
namespace {

/// Memory and disks have no event to wait for, so they are looked at this often.
constexpr auto between_samples = std::chrono::milliseconds(300);
/// A log's lines carry no time, so this is how exactly its phases are measured.
constexpr auto between_log_reads = std::chrono::milliseconds(30);

/// From the output folder.
std::string log_path(const Task& task, const std::string& tag = "") {
    return "logs/" + task.file_name() + (tag.empty() ? "" : "." + tag) + ".log";
}

class LocalRunner final : public Runner {
public:
    explicit LocalRunner(Resources resources)
        : resources_(resources), store_(resources.store), machine_(resources.machine),
          memory_(machine_), disk_(store_, resources.tasks),
          lanes_(store_, machine_, resources.tasks, resources.lanes) {}

    ~LocalRunner() override {
        try {
            lanes_.close();
            store_.spares.trim();
        } catch (const std::exception& error) {
            log::debug(std::string("cannot clear up after the run: ") + error.what());
        }
    }

    Time now() const override { return Clock::now(); }
    bool has_lane_for(const Task& task) override { return lanes_.has_one_for(task, job_of(task)); }
    bool take_slot() override { return machine_.jobserver.try_take(); }

    void start(Task& task) override {
        if (!task.is_test()) lanes_.take(task);
        const std::vector<Path> folders = folders_of(task);
        const Path& temp = folders.front();
        task.log = store_.files.claim(log_path(task));
        write_atomically(task.log, "");
        disk_.forget_left_overs(folders);
        discard_folders_of(task);
        for (const Path& folder : folders) std::filesystem::create_directories(folder);
        if (!task.is_test()) {
            disk_.before_compile(machine_.allowance.build_root_need);
            memory_.before_compile(lanes_.in_use() == 1);
            lanes_.cache_of(task).ensure_running();
        }
        const Workshop workshop{
            .job = job_of(task),
            .store = store_,
            .machine = machine_,
            .lane = task.is_test() ? Lane(store_.workspace) : lanes_.of(task),
            .cache = task.is_test() ? machine_.compiler_cache : lanes_.cache_of(task),
            .temp = temp,
            .secrets = resources_.secrets,
            .runs_tests = resources_.runs_tests,
            .reuses_earlier_work = true,
            .expects_company = !task.is_test() && lanes_.expects_company(task, job_of(task))};
        Running& running = running_[&task];
        running.meter.emplace(task.measured, folders, task.is_test() ? nullptr : &workshop.cache);
        auto look = std::move(resources_.first_look);
        running.attempt = task.is_test() ? test_attempt(task, workshop)
                                         : build_attempt(task, workshop, std::move(look));
        os::Command command = prepared(*running.attempt, task);
        for (const Job& job : resources_.jobs) job.engine->expect_no_questions();
        for (const auto& [name, folder] : place::temp_variables(temp))
            command.environment[name] = folder;
        task.command = redacted(command.text(), resources_.secrets);
        log::debug(task.title() + ": " + task.command);
        running.log.emplace(task.log, task.command, resources_.secrets, temp);
        running.process.emplace(command, running.log->destination(), [this] { exits_.release(); });
    }

    Wakeup wait(Time until) override {
        until = std::min(until, next_sample_);
        while (!exits_.try_acquire_until(std::min(until, now() + between_log_reads)) &&
               now() < until)
            for (auto& [task, running] : running_) follow_log(running, false);
        if (now() >= until) sample();
        Wakeup wakeup{.is_interrupted = os::interrupt() != 0};
        for (auto& [task, running] : running_)
            if ((running.status = running.process->exit_status())) wakeup.ended.push_back(task);
        // A stage that has just ended is about to give up its folders.
        if (wakeup.ended.empty()) wakeup.no_room = disk_.watch();
        return wakeup;
    }

    Products finish(Task& task) override {
        Running& running = running_.at(&task);
        running.process.reset();
        follow_log(running, true);
        running.meter->finish();
        if (running.status && *running.status != 0) {
            task.failure = "the command ended with status " + std::to_string(*running.status);
            task.findings = diagnose::examine_failure(task.log, store_.workspace.feedstock);
        }
        return running.attempt->conclude(running.status == 0);
    }

    void release(const Task& task) override {
        std::erase_if(running_, [&](const auto& entry) { return entry.first == &task; });
        machine_.jobserver.give_back();
        try {
            if (!task.is_test()) {
                lanes_.give_back(task);
                memory_.let_links_gather(!lanes_.may_have_lost_slots());
            }
            if (task.state == State::done)
                discard_folders_of(task);
            else
                disk_.add_left_overs(folders_of(task));
            store_.files.seal(log_path(task));
        } catch (const std::exception& error) {
            log::debug("cannot clear up after " + task.title() + ": " + error.what());
        }
    }

    void cancel(bool free_room) override {
        for (auto& [task, running] : running_) running.process.reset();
        for (CompilerCache* cache : lanes_.caches()) cache->kill();
        if (!free_room) return;
        for (auto& [task, running] : running_) {
            follow_log(running, true);
            std::ranges::for_each(folders_of(*task), os::remove_folder);
        }
    }

    std::string cure(const Task& task) override {
        const std::string fewer_jobs = memory_.cure(task);
        return fewer_jobs.empty() ? disk_.cure(task, folders_of(task)) : fewer_jobs;
    }

    Path keep_log(const Task& task, const std::string& tag) override {
        const Path kept = store_.files.claim(log_path(task, tag));
        std::filesystem::rename(task.log, kept);
        store_.files.seal(log_path(task, tag));
        return kept;
    }

private:
    struct Running {
        std::unique_ptr<Attempt> attempt;
        std::optional<StageLog> log;
        std::optional<Meter> meter;
        std::optional<os::ProcessTree> process;
        /// Absent while it runs, and if it was cancelled.
        std::optional<int> status;
    };

    const Job& job_of(const Task& task) const {
        return *std::ranges::find(resources_.jobs, task.graph,
                                  [](const Job& job) { return &job.graph; });
    }

    /// What a task fills, starting with its temp folder.
    std::vector<Path> folders_of(const Task& task) const {
        const state::Workspace& workspace = store_.workspace;
        if (task.is_test())
            return {workspace.temp() / ("test" + std::to_string(&task - resources_.tasks.data()))};
        return {lanes_.of(task).temp(), lanes_.of(task).build_folder()};
    }

    void discard_folders_of(const Task& task) {
        if (!task.is_test()) store_.spares.collect(lanes_.of(task).build_folder());
        for (const Path& folder : folders_of(task)) store_.trash.discard(folder);
    }

    /// A failure here is diagnosed like one of the command's, since git too may meet the network.
    os::Command prepared(Attempt& attempt, Task& task) const {
        try {
            return attempt.prepare();
        } catch (const InputError& error) {
            throw Failure(redacted(error.report(), resources_.secrets));
        } catch (const Failure& failure) {
            const std::string message = redacted(failure.what(), resources_.secrets);
            write_atomically(task.log, message + "\n");
            task.findings = diagnose::examine(task.log, store_.workspace.feedstock);
            throw Failure(message);
        }
    }

    static void follow_log(Running& running, bool is_last) {
        running.log->follow(is_last,
                            [&](const std::string& line) { running.meter->read_line(line); });
    }

    void sample() {
        std::uint64_t memory = 0;
        bool all_take_slots = true;
        for (auto& [task, running] : running_) {
            follow_log(running, false);
            memory += running.meter->sample(*running.process);
            // A hand-written script takes its job count once, and no slots.
            all_take_slots &= task->is_test() || job_of(*task).is_generated();
        }
        for (CompilerCache* cache : lanes_.caches()) cache->watch();
        if (const auto message =
                all_take_slots ? memory_.watch(seconds_between(start_), memory) : "";
            !message.empty())
            store_.notify(message);
        next_sample_ = now() + between_samples;
    }

    const Resources resources_;
    state::Store& store_;
    Machine& machine_;
    MemoryGuard memory_;
    DiskGuard disk_;
    Lanes lanes_;
    const Time start_ = Clock::now();
    Time next_sample_ = start_;
    /// Released by a process's waiter when its command ends.
    std::counting_semaphore<> exits_{0};
    std::map<Task*, Running> running_;
};

} // namespace

std::unique_ptr<Runner> local_runner(Resources resources) {
    return std::make_unique<LocalRunner>(resources);
}

} // namespace megabuild::run
