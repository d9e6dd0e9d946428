#include "place/job_count.hpp"
#include "place/throttle.hpp"

#include <doctest/doctest.h>

namespace megabuild::place {
namespace {

constexpr std::uint64_t gb = 1'000'000'000;

} // namespace

TEST_CASE("the job count is the lesser of the cores and what the memory holds") {
    CHECK(count_jobs({.cores = 16, .memory = 64 * gb, .compile_memory = 2 * gb}).jobs == 16);
    CHECK(count_jobs({.cores = 16, .memory = 7 * gb, .compile_memory = 2 * gb}).jobs == 3);
    CHECK(count_jobs({.cores = 16, .memory = 7 * gb}).jobs == 6);
    CHECK(count_jobs({.cores = 2, .memory = 1 * gb, .compile_memory = 2 * gb, .jobs = 8}).jobs ==
          8);

    const auto starved = count_jobs(
        {.cores = 4, .memory = 7 * gb, .compile_memory = 2 * gb, .link_memory = 16 * gb});
    CHECK(starved.jobs == 3);
    CHECK(starved.links == 1);
    CHECK(starved.warnings ==
          Strings{"one link needs 16.0 GB, and of 7.0 GB of memory the tools leave 6.7 GB"});
}

TEST_CASE(
    "no mix of links and compiles passes the memory, and links cost no slots where there is room") {
    for (unsigned cores = 1; cores <= 64; ++cores) {
        for (std::uint64_t memory = 17 * gb; memory < 1100 * gb; memory += 7 * gb) {
            const auto count = count_jobs({cores, memory, 2 * gb, 16 * gb});
            REQUIRE(count.links >= 1);
            for (unsigned links = 0; links <= count.links; ++links)
                REQUIRE(tools_memory + links * 16 * gb +
                            (count.jobs - links * count.slots_per_link) * 2 * gb <=
                        memory);
            if (memory > tools_memory + cores * 16 * gb) REQUIRE(count.links == cores);
        }
    }
}

TEST_CASE(
    "a count that was learnt comes back with a little less memory, and grows with much more") {
    const std::uint64_t learnt = job_memory_for(4, 16 * gb);
    CHECK(count_jobs({.cores = 16, .memory = 15 * gb, .learnt_memory = learnt}).jobs == 4);
    CHECK(count_jobs({.cores = 16, .memory = 16 * gb, .learnt_memory = learnt}).jobs == 4);
    CHECK(count_jobs({.cores = 16, .memory = 64 * gb, .learnt_memory = learnt}).jobs == 16);
}

TEST_CASE("the throttle takes one slot for each shortage, and returns it after a calm") {
    constexpr std::uint64_t used = tools_memory + 8 * gb;
    constexpr auto two_gb = static_cast<std::int64_t>(2 * gb);
    Throttle throttle(4);
    throttle.update({0, used, 1, 4});
    CHECK(throttle.allowed() == 4);
    throttle.update({1, used, -1, 4});
    throttle.update({2, used, -1, 4});
    CHECK(throttle.allowed() == 3);

    throttle.update({20, used, two_gb - 1, 3});
    throttle.update({24, used, two_gb, 3});
    CHECK(throttle.allowed() == 3);
    throttle.update({25, used, two_gb, 3});
    CHECK(throttle.allowed() == 4);

    for (int second = 30; second < 40; ++second)
        throttle.update({1.0 * second, used, -1, throttle.allowed()});
    CHECK(throttle.allowed() == 1);
    throttle.lower_ceiling(2);
    throttle.reset();
    CHECK(throttle.allowed() == 2);
}

} // namespace megabuild::place
