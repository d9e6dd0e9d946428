#pragma once

#include "os/volumes.hpp"
#include "run/task.hpp"
#include "state/store.hpp"

namespace megabuild::run {

/// Keeps a build from filling its volumes: it deletes the trees that no stage waits for, and then
/// asks for a stop.
class DiskGuard {
public:
    DiskGuard(state::Store& store, const Tasks& tasks);

    /// What a failed stage left stays for the user to look at, unless the room is needed.
    void add_left_overs(const std::vector<Path>& folders);
    /// For folders that a new stage takes.
    void forget_left_overs(const std::vector<Path>& folders);

    /// Makes room for a stage that is about to compile, if less than `need` is free.
    void before_compile(std::uint64_t need);
    /// The reason to stop, if a volume is nearly full and nothing more can go.
    std::string watch();
    /// If a stage failed on a full disk and something could be deleted, the reason to run it again.
    std::string cure(const Task& task, const std::vector<Path>& own_folders);

private:
    /// Deletes the spares and the trash, and says whether there were any.
    bool drop_unneeded();
    /// Deletes what finished stages left, and says whether there was any.
    bool reclaim(const Task* to_run_again = nullptr);

    state::Store& store_;
    const Tasks& tasks_;
    std::set<Path> left_overs_;
    std::set<const Task*> tried_again_;
    /// Each volume in use, by a folder on it. The first is the build root's.
    std::vector<std::pair<Path, os::Volume>> volumes_;
};

} // namespace megabuild::run
