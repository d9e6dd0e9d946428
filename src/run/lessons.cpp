#include "run/lessons.hpp"

#include <set>

namespace megabuild::run {
namespace {

using place::Part;

place::Sizes peaks_of(const Tasks& tasks, const state::Store& store) {
    const state::Workspace& workspace = store.workspace;
    place::Sizes peaks{{Part::temp, 0},
                       {Part::cache, os::disk_use(workspace.cache)},
                       {Part::output, os::disk_use(workspace.output)}};
    const auto raise = [&](Part part, std::uint64_t size) {
        peaks[part] = std::max(peaks[part], size);
    };
    std::set<std::pair<const graph::Graph*, std::string>> built;
    for (const auto& task : tasks) {
        // A package's later builds may have run in side lanes, which take room only if there is
        // some.
        if (task.state != State::done ||
            (!task.is_test() && !built.emplace(task.graph, task.stage().output.name).second))
            continue;
        raise(task.is_test() ? Part::temp : Part::build_root, task.measured.peak_disk);
        raise(Part::package_cache, task.measured.peak_packages);
    }
    // A stage works beside its own tree. The other jobs' trees can go if they have to.
    std::uint64_t largest_tree = 0;
    for (const auto& [key, tree] : store.journal.trees)
        largest_tree = std::max(largest_tree, os::disk_use(store.trees.folder(tree.id)));
    peaks[Part::build_root] += largest_tree + os::disk_use(workspace.sources());
    return peaks;
}

/// A run that began after a job's largest compile, spared part of it, or did not finish, has not
/// seen the peak.
bool saw_peak(const Tasks& tasks) {
    const auto began_a_job = [](const Task& task) {
        return task.state == State::done && task.index == 0 && task.verdict.changes_contents &&
               task.measured.reused == 0;
    };
    return std::ranges::any_of(tasks, began_a_job) && std::ranges::all_of(tasks, &Task::succeeded);
}

} // namespace

place::Lessons lessons_from(const Tasks& tasks, const state::Store& store, const Machine& machine) {
    place::Lessons lessons;
    const auto is_still_short = [](const Task& task) {
        return diagnose::ran_out_of_memory(task.findings);
    };
    if (std::ranges::none_of(tasks, is_still_short)) lessons.jobs_that_fit = machine.allowance.jobs;
    if (saw_peak(tasks)) lessons.peaks = peaks_of(tasks, store);
    return lessons;
}

} // namespace megabuild::run
