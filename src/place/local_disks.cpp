#include "place/local_disks.hpp"

#include "base/error.hpp"
#include "base/paths.hpp"
#include "os/folders.hpp"
#include "os/machine.hpp"

#include <cerrno>
#include <fstream>
#include <random>

namespace megabuild::place {
namespace {

namespace fs = std::filesystem;

/// Makes a folder with a file in it, as a build would: the top of C: takes folders and refuses
/// files.
std::string write_refusal(const Path& existing) {
    const Path probe = existing / (".megabuild-probe-" + std::to_string(std::random_device()()));
    std::error_code error, ignored;
    if (fs::create_directory(probe, error) &&
        !(std::ofstream(probe / "file") << "probe" << std::flush))
        error.assign(errno, std::generic_category());
    fs::remove_all(probe, ignored);
    // A full volume is judged by its sizes, since what fills it may be ours.
    return !error || error == std::errc::no_space_on_device
               ? ""
               : "cannot write here: " + error.message();
}

} // namespace

Path real_folder(const Path& path) {
    Path real = fs::weakly_canonical(fs::absolute(path)).make_preferred();
    if (!real.has_filename()) real = real.parent_path();
    if (const Path existing = os::nearest_existing(real); !fs::is_directory(existing))
        throw InputError({existing.string()},
                         fs::exists(existing) ? "expected a folder, found a file"
                                              : "there is no such drive",
                         "choose another path");
    return real;
}

os::Volume LocalDisks::volume_of(const Path& folder) {
    if (!volumes_.contains(folder)) {
        os::Volume& volume = volumes_[folder] = os::volume_of(folder);
        volume.free = free_by_id_.try_emplace(volume.id, volume.free).first->second;
    }
    return volumes_.at(folder);
}

std::string LocalDisks::obstacle(const Path& folder) {
    for (const Path& site : shared_sites_)
        if (is_within(site, folder) && os::belongs_to_another_user(site))
            return "it belongs to another user";
    const Path existing = os::nearest_existing(folder);
    if (!write_refusals_.contains(existing)) write_refusals_[existing] = write_refusal(existing);
    return write_refusals_.at(existing);
}

std::uint64_t LocalDisks::held(Part part, const Path& folder) {
    if (held_.contains(folder)) return held_.at(folder);
    std::uint64_t& total = held_[folder];
    if (part != Part::build_root && part != Part::temp) {
        const auto size = os::folder_size(folder);
        return total = size.own + size.shared;
    }
    for (const Path& own : own_folders_)
        if (own.parent_path() == folder) total += os::disk_use(own);
    return total;
}

std::vector<Offer> LocalDisks::sites() {
    auto volumes = os::volumes();
    std::ranges::stable_sort(volumes, std::greater(), &os::Volume::free);
    std::vector<Offer> offers;
    for (const auto& volume : volumes) {
        const Path site = shared_sites_.emplace_back(os::build_root_on(volume));
        volumes_[site] = volume;
        volumes_[site].free = free_by_id_.try_emplace(volume.id, volume.free).first->second;
        offers.push_back({site, "the roomiest volume that serves", false, true});
    }
    return offers;
}

std::vector<Offer> LocalDisks::sites_in(const std::vector<Path>& candidates) {
    std::vector<Offer> offers;
    for (const Path& candidate : candidates)
        offers.push_back({real_folder(candidate) / (os::is_windows ? "b" : "megabuild"),
                          "the roomiest candidate that serves", true, true});
    std::ranges::stable_sort(offers, std::greater(), [&](const Offer& offer) {
        return std::pair(compile_path_problem(offer.folder).empty(), volume_of(offer.folder).free);
    });
    return offers;
}

} // namespace megabuild::place
