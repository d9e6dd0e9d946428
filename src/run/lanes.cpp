#include "run/lanes.hpp"

#include "base/log.hpp"
#include "os/machine.hpp"
#include "os/volumes.hpp"

#include <utility>

namespace megabuild::run {

Lanes::Lanes(state::Store& store, Machine& machine, const Tasks& tasks, unsigned most)
    : store_(store), machine_(machine), tasks_(tasks),
      most_(most == 0 ? machine.allowance.jobs : std::min(most, machine.allowance.jobs)) {}

bool Lanes::has_one_for(const Task& task, const Job& job) {
    if (in_use() >= most_ || may_have_lost_slots_) return false;
    if (!taken_.contains(0)) return true;
    const Task* forerunner = forerunner_of(task, job);
    return forerunner && fits_beside_others(forerunner->measured) && system_allows_side_lanes();
}

bool Lanes::expects_company(const Task& task, const Job& job) {
    return std::ranges::any_of(tasks_, [&](const Task& other) {
        return other.state == State::waiting && other.graph == task.graph && !other.is_test() &&
               has_one_for(other, job);
    });
}

/// A package's first build runs alone. It fills the compiler cache with what the others share with
/// it, shows how much room they need, and lets a mistake fail once.
const Task* Lanes::forerunner_of(const Task& task, const Job& job) const {
    const graph::Stage& stage = task.stage();
    if (!job.is_generated() || task.verdict.compiles_tree || !task.earlier_tries.empty())
        return nullptr;
    // A script may start as many compilers as it likes, whatever the job slots say.
    const spec::BuildSystem* system = job.package_of(stage).system;
    // Downloads are kept in the main lane.
    const auto is_fetched = [](const engine::Source& source) {
        return source.kind != engine::Source::Kind::path;
    };
    if (!system || system->runs_script || std::ranges::any_of(stage.output.own.sources, is_fetched))
        return nullptr;
    const auto first = std::ranges::find_if(tasks_, [&](const Task& other) {
        return other.state == State::done && other.graph == task.graph && !other.is_test() &&
               other.stage().output.name == stage.output.name;
    });
    return first == tasks_.end() ? nullptr : &*first;
}

bool Lanes::fits_beside_others(const Measurements& like) const {
    // The running stages may all have their peaks ahead of them.
    const std::uint64_t count = in_use() + 1, available = os::memory().available;
    const place::Allowance& allowance = machine_.allowance;
    os::Volume volume;
    os::measure_space(volume, store_.workspace.root);
    // No hard link crosses a mount, so a side lane gets copies of its packages.
    return count * like.peak_memory <=
               std::min(available, allowance.memory_limit.value_or(available)) &&
           count * (like.peak_disk + like.peak_packages) + allowance.build_root_need <= volume.free;
}

bool Lanes::system_allows_side_lanes() {
    if (!is_allowed_) {
        const os::Command probe{
            .arguments = {machine_.compiler_cache.launcher().string(), "--version"},
            .swaps = Lane(store_.workspace, 1).swaps()};
        is_allowed_ = !os::is_windows && os::run_captured(probe).status == 0;
        if (!*is_allowed_)
            log::debug("this system gives no mount namespace, so compiles take turns");
    }
    return *is_allowed_;
}

void Lanes::take(const Task& task) {
    unsigned number = 0;
    while (taken_.contains(number)) ++number;
    if (last_failed_ && (last_failed_ == &task || numbers_.at(last_failed_) == number))
        last_failed_ = nullptr;
    numbers_[&task] = number;
    std::unique_ptr<CompilerCache>& own_cache = taken_[number];
    if (number > 0)
        own_cache = machine_.compiler_cache.for_side_lane(of(task));
    else if (std::exchange(main_cache_is_behind_, false))
        machine_.compiler_cache.stop_if_local();
}

CompilerCache& Lanes::cache_of(const Task& task) const {
    const auto& own = taken_.at(numbers_.at(&task));
    return own ? *own : machine_.compiler_cache;
}

void Lanes::give_back(const Task& task) {
    const auto lane = taken_.extract(numbers_.at(&task));
    if (task.state == State::failed) last_failed_ = &task;
    may_have_lost_slots_ = !taken_.empty() && (may_have_lost_slots_ || task.state != State::done);
    if (taken_.empty()) machine_.jobserver.recover_lost_slots();
    if (!lane.mapped()) return;
    lane.mapped()->kill();
    main_cache_is_behind_ = true;
}

std::vector<CompilerCache*> Lanes::caches() const {
    std::vector<CompilerCache*> all{&machine_.compiler_cache};
    for (const auto& [number, own] : taken_)
        if (own) all.push_back(own.get());
    return all;
}

void Lanes::close() {
    const state::Workspace& workspace = store_.workspace;
    if (const Lane failed = last_failed_ ? of(*last_failed_) : Lane(workspace);
        !failed.is_main() && std::filesystem::exists(failed.build_folder()))
        for (const Path& seen : {Lane(workspace).build_folder(), workspace.current()}) {
            store_.trash.discard(seen);
            std::filesystem::rename(failed.real(seen), seen);
        }
    store_.trash.discard(workspace.lanes());
}

} // namespace megabuild::run
