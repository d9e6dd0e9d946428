#include "place/placement.hpp"

#include "base/units.hpp"
#include "os/machine.hpp"

#include <set>

namespace megabuild::place {
namespace {

using Kind = os::Volume::Kind;

class Search {
public:
    Search(const Request& request, Disks& disks, bool space_counts)
        : request_(request), disks_(disks), space_counts_(space_counts) {}

    /// Places the parts from this one on, and goes back on a choice that leaves a later part
    /// without room.
    bool place_from(std::size_t index) {
        if (index == parts.size()) return true;
        const Part part = parts.at(index).part;
        for (const Offer& offer : offers_for(part)) {
            chosen[part] = {offer.folder, offer.why, disks_.volume_of(offer.folder),
                            request_.need.at(part), offer.is_by_size};
            if (is_acceptable(part, offer) && place_from(index + 1)) return true;
            chosen.erase(part);
        }
        return false;
    }

    Strings warnings() {
        Strings found;
        std::set<std::string> too_small;
        for (const auto& [part, offer] : request_.named) {
            const os::Volume& volume = chosen.at(part).volume;
            const std::string subject = offer.folder.string() + " (" + offer.why + ")";
            if (const auto obstacle = disks_.obstacle(offer.folder); !obstacle.empty())
                found.push_back(subject + ": " + obstacle);
            if (!has_room(volume) && too_small.insert(volume.id).second)
                found.push_back(subject + " may be too small: " + volume.mount.string() + " has " +
                                format_size(volume.free) + " free, and the build needs " +
                                format_size(need_on(volume, true)) + " there");
        }
        const Path& build_root = chosen.at(Part::build_root).folder;
        if (const auto problem = compile_path_problem(build_root); !problem.empty())
            found.push_back(build_root.string() + ": " + problem);
        if (const Choice& packages = chosen.at(Part::package_cache);
            packages.volume.mount != chosen.at(Part::build_root).volume.mount)
            found.push_back(packages.folder.string() + " (" + packages.why +
                            ") is not on the build root's volume, so packages are copied where "
                            "they could be linked");
        return found;
    }

    std::map<Part, Choice> chosen;

private:
    Path inside(const Path& build_root, Part part) const {
        switch (part) {
        case Part::package_cache: return build_root / "pkgs";
        case Part::temp: return build_root / "tmp";
        case Part::cache: return build_root / "sccache" / request_.name;
        case Part::output: return build_root / "output" / request_.name;
        default: return build_root;
        }
    }

    std::vector<Offer> offers_for(Part part) {
        if (request_.named.contains(part)) return {request_.named.at(part)};
        auto offers =
            request_.preferred.contains(part) ? request_.preferred.at(part) : std::vector<Offer>();
        if (part != Part::build_root)
            offers.push_back(
                {inside(chosen.at(Part::build_root).folder, part), "with the build root", true});
        if (part == Part::package_cache) {
            std::erase_if(offers, [&](const Offer& offer) {
                return disks_.volume_of(offer.folder).mount !=
                       chosen.at(Part::build_root).volume.mount;
            });
            for (auto& offer : offers) offer.is_wanted = true;
            return offers;
        }
        for (const Offer& site : request_.sites)
            offers.push_back(
                {inside(site.folder, part), site.why, site.is_wanted, site.is_by_size});
        return offers;
    }

    bool is_acceptable(Part part, const Offer& offer) {
        if (request_.named.contains(part)) return !crowds_others_out(chosen.at(part).volume);
        if (part == Part::package_cache && request_.named.contains(Part::build_root) &&
            offer.folder == inside(chosen.at(Part::build_root).folder, part))
            return true;
        return !crowds_others_out(chosen.at(part).volume) && objection(part, offer, disks_).empty();
    }

    /// Named parts may overfill a volume, but then no other goes there.
    bool crowds_others_out(const os::Volume& volume) {
        const auto could_move = [&](const auto& entry) {
            const Part leader = entry.first == Part::package_cache ? Part::build_root : entry.first;
            return entry.second.volume.id == volume.id && !request_.named.contains(entry.first) &&
                   !request_.named.contains(leader);
        };
        return space_counts_ && std::ranges::any_of(chosen, could_move) && !has_room(volume);
    }

    /// What earlier runs left counts as room. Measuring that is slow, so it is tried second.
    bool has_room(const os::Volume& volume) {
        return need_on(volume, false) <= volume.free || need_on(volume, true) <= volume.free;
    }

    std::uint64_t need_on(const os::Volume& volume, bool less_held) {
        std::uint64_t total = 0;
        for (const auto& [part, choice] : chosen)
            if (choice.volume.id == volume.id)
                total += choice.need -
                         (less_held ? std::min(choice.need, disks_.held(part, choice.folder)) : 0);
        return total;
    }

    const Request& request_;
    Disks& disks_;
    const bool space_counts_;
};

} // namespace

Folders Placement::folders() const {
    Folders result;
    for (const auto& [part, choice] : choices) result[part] = choice.folder;
    return result;
}

Placement choose(const Request& request, Disks& disks) {
    for (const bool space_counts : {true, false})
        if (Search search(request, disks, space_counts); search.place_from(0))
            return {search.chosen, space_counts, search.warnings()};
    return {};
}

std::string compile_path_problem(const Path& folder) {
    const bool is_plain =
        folder.relative_path().generic_string().find_first_of(
            os::is_windows ? " '`$;,#&()[]%!^" : " \t\n\"'`$\\;:,#&()<>|*?[]") == std::string::npos;
    return is_plain ? "" : "conda's compilers cannot work in a path with spaces or punctuation";
}

std::string objection(Part part, const Offer& offer, Disks& disks) {
    if (!offer.is_wanted) {
        if (const Kind kind = disks.volume_of(offer.folder).kind; kind != Kind::local)
            return "skipped as " + kind_name(kind);
        if (part == Part::build_root || part == Part::temp)
            if (auto problem = compile_path_problem(offer.folder); !problem.empty()) return problem;
    }
    return disks.obstacle(offer.folder);
}

Sizes split_need(std::uint64_t total) {
    Sizes sizes;
    for (const auto& facts : parts) sizes[facts.part] = total / 100 * facts.percent;
    sizes[Part::build_root] += total % 100;
    return sizes;
}

std::uint64_t total_of(const Sizes& sizes) {
    std::uint64_t total = 0;
    for (const auto& [part, size] : sizes) total += size;
    return total;
}

std::string kind_name(Kind kind) {
    switch (kind) {
    case Kind::read_only: return "read-only";
    case Kind::network: return "network";
    case Kind::removable: return "removable";
    case Kind::memory: return "memory-backed";
    default: return "local";
    }
}

} // namespace megabuild::place
