#pragma once

#include "run/job.hpp"
#include "run/machine.hpp"
#include "run/task.hpp"

namespace megabuild::run {

/// Decides which compiles run side by side, and gives each its lane and its cache server.
class Lanes {
public:
    /// `most` is the user's limit, or 0.
    Lanes(state::Store& store, Machine& machine, const Tasks& tasks, unsigned most);

    std::size_t in_use() const { return taken_.size(); }
    /// A killed Ninja keeps its job slots, and they can be counted again only when all lanes are
    /// free. Until then, no stage gets one.
    bool may_have_lost_slots() const { return may_have_lost_slots_; }
    bool has_one_for(const Task& task, const Job& job);
    /// Whether another of the job's stages is likely to start beside this one.
    bool expects_company(const Task& task, const Job& job);

    /// For a task that `has_one_for` accepted.
    void take(const Task& task);
    /// The lane that the task has, or had last.
    Lane of(const Task& task) const { return Lane(store_.workspace, numbers_.at(&task)); }
    CompilerCache& cache_of(const Task& task) const;
    void give_back(const Task& task);

    /// Those of all lanes in use.
    std::vector<CompilerCache*> caches() const;
    /// Moves what the last failed stage left into the main lane, where `shell` looks for it.
    void close();

private:
    /// A finished build of the same package, if the task may follow it in a side lane.
    const Task* forerunner_of(const Task& task, const Job& job) const;
    bool fits_beside_others(const Measurements& like) const;
    bool system_allows_side_lanes();

    state::Store& store_;
    Machine& machine_;
    const Tasks& tasks_;
    const unsigned most_;
    std::map<const Task*, unsigned> numbers_;
    /// The lanes in use. A side lane has a server of its own, since that runs its compilers.
    std::map<unsigned, std::unique_ptr<CompilerCache>> taken_;
    /// As long as its lane holds what it left.
    const Task* last_failed_ = nullptr;
    std::optional<bool> is_allowed_;
    bool main_cache_is_behind_ = false, may_have_lost_slots_ = false;
};

} // namespace megabuild::run
