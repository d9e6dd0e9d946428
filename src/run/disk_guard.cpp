#include "run/disk_guard.hpp"

#include "base/units.hpp"
#include "run/rattler.hpp"

#include <set>

namespace megabuild::run {
namespace {

/// Enough for what is written while the stages are being ended, and for the journal and the report.
std::uint64_t reserve_on(const os::Volume& volume) {
    return std::min<std::uint64_t>(250'000'000, volume.capacity / 20);
}

} // namespace

DiskGuard::DiskGuard(Context& context, const Stages& stages) : context_(context), stages_(stages) {
    for (const Path& folder : context.workspace.own_folders()) {
        const os::Volume volume = os::volume_of(folder);
        const auto is_same = [&](const auto& known) { return known.second.id == volume.id; };
        if (std::ranges::none_of(volumes_, is_same)) volumes_.emplace_back(folder, volume);
    }
}

void DiskGuard::before_compile() {
    auto& [folder, volume] = volumes_.front();
    os::measure_space(volume, folder);
    if (volume.free < context_.settings.build_root_need) reclaim();
}

std::string DiskGuard::watch() {
    for (auto& [folder, volume] : volumes_) {
        os::measure_space(volume, folder);
        // Early, since the stages write on while a large tree is deleted.
        if (&volume == &volumes_.front().second && volume.free < 4 * reserve_on(volume) &&
            reclaim())
            os::measure_space(volume, folder);
        if (volume.free < reserve_on(volume))
            return "stopped before the disk is full: " + volume.mount.string() + ", which holds " +
                   folder.string() + ", has " + format_size(volume.free) +
                   " left; make room, or see 'megabuild place'";
    }
    return "";
}

std::string DiskGuard::cure(const Stage& stage) {
    const bool was_full = !stage.findings.empty() && stage.findings.front().kind == "disk-full";
    return was_full && reclaim() ? "again, as the disk was full and has room now" : "";
}

bool DiskGuard::reclaim() {
    const Workspace& workspace = context_.workspace;
    std::set<Path> in_use, left_over;
    std::set<std::string> jobs_to_come;
    for (const auto& stage : stages_) {
        if (stage.state == State::running)
            in_use.insert(stage.scratch.begin(), stage.scratch.end());
        if (stage.state == State::failed)
            left_over.insert(stage.scratch.begin(), stage.scratch.end());
        if (!stage.has_ended() && !stage.is_test())
            jobs_to_come.insert(workspace.project + "/" + stage.job);
    }
    for (const auto& [job, tree] : context_.journal.trees)
        (jobs_to_come.contains(job) ? in_use : left_over)
            .insert(rattler::tree_cache(workspace.engine()) / tree.folder);

    std::erase_if(left_over, [&](const Path& folder) {
        return in_use.contains(folder) || !std::filesystem::exists(folder);
    });
    if (left_over.empty()) return false;
    for (const Path& folder : left_over) {
        if (folder.parent_path() == rattler::tree_cache(workspace.engine()))
            rattler::remove_tree(workspace.engine(), folder.filename().string());
        else
            os::remove_folder(folder);
    }
    notices.push_back("disk space is short, so " + counted(left_over.size(), "folder") +
                      " of finished stages had to go; their packages stay");
    return true;
}

} // namespace megabuild::run
