#pragma once

#include "place/placement.hpp"

/// Answers the questions of `placement.hpp` from the real disks.
namespace megabuild::place {

/// This machine's disks. Each question is put to the system once, so that one decision sees one
/// state.
class LocalDisks : public Disks {
public:
    /// `own_folders` are the feedstock's folders in any build root or temp folder.
    explicit LocalDisks(std::vector<Path> own_folders) : own_folders_(std::move(own_folders)) {}

    os::Volume volume_of(const Path& folder) override;
    std::string obstacle(const Path& folder) override;
    std::uint64_t held(Part part, const Path& folder) override;

    /// A build root on each volume, the roomiest first.
    std::vector<Offer> sites();
    /// Candidate folders as sites, in the same order.
    std::vector<Offer> sites_in(const std::vector<Path>& candidates);

private:
    const std::vector<Path> own_folders_;
    std::map<Path, os::Volume> volumes_;
    std::map<std::string, std::uint64_t> free_by_id_;
    std::map<Path, std::string> write_refusals_;
    std::map<Path, std::uint64_t> held_;
    /// Those that we picked in a folder that others can write to.
    std::vector<Path> shared_sites_;
};

/// An absolute path without links. Throws InputError if a file is in the way.
Path real_folder(const Path& path);

} // namespace megabuild::place
