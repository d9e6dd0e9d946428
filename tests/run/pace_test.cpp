#include "run/pace.hpp"

#include <doctest/doctest.h>

using namespace megabuild;

TEST_CASE("The time left follows the recent steps, and not those that a cache served") {
    run::Pace pace;
    pace.note(0, {1, 1000});
    pace.note(5, {500, 1000});
    CHECK(!pace.seconds_left(6));
    for (int step = 1; step <= 100; ++step) pace.note(5 + 2 * step, {500 + step, 1000});
    CHECK(pace.seconds_left(205).value_or(0) == doctest::Approx(800).epsilon(0.05));

    pace.note(206, {1, 50});
    CHECK(!pace.seconds_left(210));
}

TEST_CASE("Ninja's start and its own count tell the phase") {
    using engine::Phase;
    CHECK(engine::phase_begun_by("  [12/340] Building CXX object a.o") == Phase::compile);
    CHECK(engine::phase_begun_by("[340/340] Linking CXX shared library a.so") == Phase::package);
    CHECK(engine::phase_begun_by("+ ninja -C build --") == Phase::compile);
    CHECK(engine::phase_begun_by("[0/1] Install the project...") == Phase::package);
    CHECK(engine::phase_begun_by("[0/1] Re-running CMake...") == Phase::configure);
    CHECK(!engine::steps_in("[2026/12/30 10:00] a date"));
    CHECK(!engine::phase_begun_by("nothing of note"));
}
