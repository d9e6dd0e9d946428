#include "run/disk_guard.hpp"

#include "base/units.hpp"

#include <utility>

namespace megabuild::run {
namespace {

/// Enough for what is written while the stages are being ended, and for the journal and the report.
std::uint64_t reserve_on(const os::Volume& volume) {
    return std::min<std::uint64_t>(250'000'000, volume.capacity / 20);
}

} // namespace

DiskGuard::DiskGuard(state::Store& store, const Tasks& tasks) : store_(store), tasks_(tasks) {
    auto folders = store.workspace.work_folders();
    folders.push_back(store.workspace.output);
    for (const Path& folder : folders) {
        const os::Volume volume = os::volume_of(folder);
        const auto is_same = [&](const auto& known) { return known.second.id == volume.id; };
        if (std::ranges::none_of(volumes_, is_same)) volumes_.emplace_back(folder, volume);
    }
}

void DiskGuard::add_left_overs(const std::vector<Path>& folders) {
    left_overs_.insert(folders.begin(), folders.end());
}

void DiskGuard::forget_left_overs(const std::vector<Path>& folders) {
    for (const Path& folder : folders) left_overs_.erase(folder);
}

void DiskGuard::before_compile(std::uint64_t need) {
    auto& [folder, volume] = volumes_.front();
    os::measure_space(volume, folder);
    if (volume.free < need && drop_unneeded()) os::measure_space(volume, folder);
    if (volume.free < need) reclaim();
}

std::string DiskGuard::watch() {
    for (auto& [folder, volume] : volumes_) {
        // Early, since the stages write on while a large tree is deleted.
        const auto is_short = [&] {
            os::measure_space(volume, folder);
            return volume.free < 4 * reserve_on(volume);
        };
        if (is_short()) drop_unneeded();
        if (is_short() && &volume == &volumes_.front().second) reclaim();
        if (is_short() && volume.free < reserve_on(volume))
            return "stopped before the disk is full: " + volume.mount.string() + ", which holds " +
                   folder.string() + ", has " + format_size(volume.free) +
                   " left; make room, or see 'megabuild place'";
    }
    return "";
}

std::string DiskGuard::cure(const Task& task, const std::vector<Path>& own_folders) {
    if (!diagnose::ran_out_of_disk(task.findings)) return "";
    // The room that its own tries took would only be filled again, so that cures nothing.
    const bool had_trash = drop_unneeded() && tried_again_.insert(&task).second;
    forget_left_overs(own_folders);
    const bool has_room = reclaim(&task) || had_trash;
    add_left_overs(own_folders);
    return has_room ? "again, as the disk was full and has room now" : "";
}

bool DiskGuard::drop_unneeded() {
    store_.spares.drop_all();
    return store_.trash.empty();
}

bool DiskGuard::reclaim(const Task* to_run_again) {
    Strings jobs_to_come;
    for (const auto& task : tasks_)
        if ((!task.has_ended() || &task == to_run_again) && !task.is_test())
            add_once(jobs_to_come, task.graph->job);
    std::set<Path> folders = std::exchange(left_overs_, {});
    for (const auto& [key, tree] : store_.journal.trees)
        if (key.project != store_.workspace.project || !has_item(jobs_to_come, key.job))
            folders.insert(store_.trees.folder(tree.id));
    for (const Path& folder : store_.kept_objects_except(jobs_to_come)) folders.insert(folder);
    std::erase_if(folders, [](const Path& folder) { return !std::filesystem::exists(folder); });
    if (folders.empty()) return false;
    for (const Path& folder : folders) store_.trash.discard(folder);
    store_.trash.empty();
    store_.notify("disk space is short, so " + counted(folders.size(), "folder") +
                  " of finished stages had to go; their packages stay");
    return true;
}

} // namespace megabuild::run
