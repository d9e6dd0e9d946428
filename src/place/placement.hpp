#pragma once

#include "base/text.hpp"
#include "os/volumes.hpp"
#include "place/parts.hpp"

/// Chooses a folder for each part of a build. It sees the machine only through `Disks`, so tests
/// can make one up, and it creates nothing.
namespace megabuild::place {

/// A folder that a part could take, and the reason to offer it.
struct Offer {
    Path folder;
    std::string why;
    /// The user chose it, so neither its name nor the kind of its volume counts against it.
    bool is_wanted = false;
    /// It is offered only because its volume has room, so the user may not expect it.
    bool is_by_size = false;
};

struct Request {
    /// Tells this feedstock's compiler cache and output from others' in one build root.
    std::string name;
    Sizes need;
    /// Taken whether they fit or not.
    std::map<Part, Offer> named;
    /// Tried in order, before any site.
    std::map<Part, std::vector<Offer>> preferred;
    /// Possible build roots, here called sites, best first. Each can take the other parts too.
    std::vector<Offer> sites;
};

/// The machine, as far as placement asks about it.
class Disks {
public:
    virtual ~Disks() = default;
    virtual os::Volume volume_of(const Path& folder) = 0;
    /// Why we cannot write there, or nothing.
    virtual std::string obstacle(const Path& folder) = 0;
    /// The bytes that an earlier run left there, which this one uses again or replaces.
    virtual std::uint64_t held(Part part, const Path& folder) = 0;
};

struct Choice {
    Path folder;
    std::string why;
    os::Volume volume;
    std::uint64_t need = 0;
    /// Copied from the Offer that was taken.
    bool is_by_size = false;
};

struct Placement {
    /// If nothing fits, these are the folders that would be taken if space did not count. Empty if
    /// none is usable.
    std::map<Part, Choice> choices;
    /// Every part that was not named has room.
    bool fits = false;
    Strings warnings;

    Folders folders() const;
};

/// The first choice of folders, in the request's order of preference, in which the needs on each
/// volume fit in its free space.
Placement choose(const Request& request, Disks& disks);

/// What speaks against an offer, apart from its size, or nothing.
std::string objection(Part part, const Offer& offer, Disks& disks);
/// Why conda's compilers cannot work under this path, or nothing.
std::string compile_path_problem(const Path& folder);

/// Shares out one size among the parts.
Sizes split_need(std::uint64_t total);
std::uint64_t total_of(const Sizes& sizes);
/// "local", "read-only" and so on.
std::string kind_name(os::Volume::Kind kind);

} // namespace megabuild::place
