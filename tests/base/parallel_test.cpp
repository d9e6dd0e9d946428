#include "base/input_warning.hpp"
#include "base/parallel.hpp"

#include <doctest/doctest.h>

#include <atomic>

using namespace megabuild;

TEST_CASE("pieces that end out of order give the warnings and the error of their order") {
    std::atomic<bool> second_has_warned = workers_for(3) == 1;
    const auto work = [&](std::size_t piece, std::size_t) {
        if (piece == 0) second_has_warned.wait(false);
        warn_about({"pieces"}, "from " + std::to_string(piece));
        second_has_warned = true;
        second_has_warned.notify_all();
        if (piece > 0) throw Failure(std::to_string(piece));
    };
    const auto earlier = std::ssize(input_warnings());
    CHECK_THROWS_WITH(in_parallel(3, work), "1");
    const Strings all = input_warnings();
    CHECK(join(Strings(all.begin() + earlier, all.end()), "; ") ==
          "pieces: from 0; pieces: from 1");
}

TEST_CASE("turns come in the order of the pieces, and a failed turn lets the next ones end") {
    Turns turns;
    std::string order;
    const auto work = [&](std::size_t piece, std::size_t) {
        turns.take(piece, [&] {
            order += std::to_string(piece);
            if (piece == 7) throw Failure("stop");
        });
    };
    CHECK_THROWS_WITH(in_parallel(10, work), "stop");
    CHECK(order.starts_with("01234567"));
}
