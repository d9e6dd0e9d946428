#pragma once

#include "base/file_set.hpp"
#include "project/selection.hpp"
#include "run/attempt.hpp"
#include "run/relay.hpp"

namespace megabuild::run {

/// The reports that every run writes, by path from the output folder.
inline const std::string report_file = "report.json", report_page_file = "report.html",
                         trace_file = "logs/trace.json";

enum class Outcome { passed, failed, out_of_time, interrupted };

/// One `megabuild build`, from its flags to its handover. Call `run` and then `hand_over`, unless
/// it is a dry run.
class Session {
public:
    /// Reads the project, places its folders, waits for their locks, takes any handover and judges
    /// the stages. Bad input is an InputError, and by then no recipe has changed, and no package
    /// but for a handover's. `check_output` sees the output folder before anything is written
    /// there.
    Session(Options options, const std::function<void(const Path&)>& check_output);

    Outcome run(const Listeners& listeners);
    void hand_over(Outcome outcome);

    /// In place of `run`, for a Visit to one of its tasks.
    Workshop workshop_for_visit(const Task& task);

    const Job& job_of(const Task& task) const;
    const Tasks& tasks() const { return tasks_; }
    const state::Workspace& workspace() const { return *workspace_; }
    state::OutputFiles& output_files() { return store_->files; }
    /// The files that a job's stages installed and no package holds, by job.
    std::map<std::string, Strings> unclaimed_files() const;
    double seconds() const { return seconds_between(start_); }

private:
    void render_jobs(const project::Selection& selection, const engine::Program& program);
    bool holds_indexes() const;
    void open_folders();
    void judge_stages();
    void add_tasks_of(const Job& job, const std::vector<const plan::Job*>& later);

    const Time start_ = Clock::now();
    Options options_;
    project::Project project_;
    FileSet recipe_files_{project_.folder};
    Strings secrets_;
    const os::PrivateFolder private_folder_;
    std::optional<Relay> relay_;
    std::optional<place::Placing> placing_;
    std::optional<state::Workspace> workspace_;
    /// The names of all the project's jobs, and those that this run takes.
    Strings all_jobs_;
    std::list<Job> jobs_;
    std::optional<state::Store> store_;
    std::optional<Machine> machine_;
    Tasks tasks_;
    std::unique_ptr<state::Inputs> first_look_;
};

} // namespace megabuild::run
