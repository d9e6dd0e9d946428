#include "base/paths.hpp"
#include "place/placement.hpp"

#include <doctest/doctest.h>

namespace megabuild::place {
namespace {

using Kind = os::Volume::Kind;
constexpr std::uint64_t gigabyte = 1'000'000'000;

/// Volumes at /home, /a and /b, and a request as a Linux user's would be.
struct Machine : Disks {
    Machine(int home, int a, int b) {
        for (const auto& [mount, free] : {std::pair("/home", home), {"/a", a}, {"/b", b}})
            volumes[mount] = {mount, mount, Kind::local, 1000 * gigabyte,
                              static_cast<std::uint64_t>(free) * gigabyte};
    }

    os::Volume volume_of(const Path& folder) override {
        return volumes.at("/" / *std::next(folder.begin()));
    }
    std::string obstacle(const Path& folder) override {
        return is_within(locked, folder) ? "cannot write here" : "";
    }
    std::uint64_t held(Part, const Path& folder) override { return holdings[folder]; }

    /// The volume of each part, in their order, or "none".
    std::string mounts() {
        placement = choose(request, *this);
        Strings names;
        for (const auto& [part, choice] : placement.choices)
            names.push_back(choice.volume.mount.filename().string());
        return placement.fits ? join(names, " ") : "none";
    }

    std::map<Path, os::Volume> volumes;
    std::map<Path, std::uint64_t> holdings;
    Path locked = "/nowhere";
    Request request{.name = "p",
                    .need = split_need(100 * gigabyte),
                    .preferred = {{Part::build_root, {{"/home/build"}}},
                                  {Part::package_cache, {{"/home/rattler"}}},
                                  {Part::cache, {{"/home/sccache"}}},
                                  {Part::output, {{"/home/feedstock/output"}}}},
                    .sites = {{"/a/mb"}, {"/b/mb"}}};
    Placement placement;
};

} // namespace

TEST_CASE("a build stays in the user's cache while it fits, however large other volumes are") {
    CHECK(Machine(100, 900, 900).mounts() == "home home home home home");
}

TEST_CASE("needs that share a volume add up") {
    CHECK(Machine(99, 900, 0).mounts() == "home home home home a");
    CHECK(Machine(80, 900, 0).mounts() == "home home a a a");
    CHECK(Machine(99, 0, 0).mounts() == "none");
    CHECK(Machine(0, 85, 15).mounts() == "a a a b b");
    CHECK(Machine(0, 85, 14).mounts() == "none");
}

TEST_CASE("the package cache follows the build root") {
    Machine machine(79, 900, 0);
    CHECK(machine.mounts() == "a a a home home");
    CHECK(machine.placement.choices.at(Part::package_cache).folder == "/a/mb/pkgs");
    CHECK(Machine(75, 75, 75).mounts() == "none");
}

TEST_CASE("an early choice is taken back if it leaves a later part without room") {
    CHECK(Machine(0, 90, 10).mounts() == "a a a b a");
    CHECK(Machine(5, 90, 5).mounts() == "a a b a home");
}

TEST_CASE("only local volumes are used, unless the user points at another") {
    for (const Kind kind : {Kind::read_only, Kind::network, Kind::removable, Kind::memory}) {
        Machine machine(20, 900, 100);
        machine.volumes["/a"].kind = kind;
        CHECK(machine.mounts() == "b b b home home");
        machine.request.sites[0].is_wanted = true;
        CHECK(machine.mounts() == "a a a home home");
    }
}

TEST_CASE("a folder that cannot be written, or that compilers cannot work in, is passed over") {
    Machine machine(20, 900, 100);
    machine.locked = "/a";
    CHECK(machine.mounts() == "b b b home home");

    Machine spaced(900, 900, 0);
    spaced.request.preferred[Part::build_root] = {{"/home/my name/build"}};
    CHECK(spaced.mounts() == "a a a home home");
}

TEST_CASE("what an earlier run left counts as room") {
    Machine machine(60, 900, 0);
    machine.holdings["/home/build"] = 40 * gigabyte;
    CHECK(machine.mounts() == "home home home home home");
}

TEST_CASE("a named folder wins with a warning, and the other parts keep off its volume") {
    Machine machine(900, 10, 900);
    machine.request.named[Part::build_root] = {"/a/mine", "--build-root", true};
    CHECK(machine.mounts() == "a a b home home");
    CHECK(machine.placement.warnings == Strings{"/a/mine (--build-root) may be too small: /a has "
                                                "10.0 GB free, and the build needs 80.0 GB there"});
}

TEST_CASE("a named package cache on another volume is kept, with a warning") {
    Machine machine(900, 900, 0);
    machine.request.named[Part::package_cache] = {"/a/packages", "RATTLER_CACHE_DIR", true};
    CHECK(machine.mounts() == "home a home home home");
    REQUIRE(machine.placement.warnings.size() == 1);
    CHECK(has_text(machine.placement.warnings[0], "copied where they could be linked"));
}

TEST_CASE("the shares of a need add up to it") {
    for (const std::uint64_t total : {0ULL, 99ULL, 60'000'000'001ULL})
        CHECK(total_of(split_need(total)) == total);
}

} // namespace megabuild::place
