#include "base/parallel.hpp"

#include "base/input_warning.hpp"
#include "base/log.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <system_error>
#include <thread>

namespace megabuild {

std::size_t workers_for([[maybe_unused]] std::size_t pieces) {
#ifdef __APPLE__
    // A new thread has a stack of 512 KB there, which a deeply nested template would overflow.
    return 1;
#else
    return std::max<std::size_t>(
        1, std::min<std::size_t>(pieces, std::thread::hardware_concurrency()));
#endif
}

void in_parallel(std::size_t pieces,
                 const std::function<void(std::size_t piece, std::size_t worker)>& work) {
    std::vector<HeldWarnings> warnings(pieces);
    std::vector<std::exception_ptr> errors(pieces);
    std::atomic<std::size_t> next = 0;
    const auto take_pieces = [&](std::size_t worker) {
        for (std::size_t piece = next++; piece < pieces; piece = next++) {
            try {
                warnings[piece].hold_during([&] { work(piece, worker); });
            } catch (...) {
                errors[piece] = std::current_exception();
                next = pieces;
            }
        }
    };
    {
        std::vector<std::jthread> helpers;
        try {
            for (std::size_t worker = 1; worker < workers_for(pieces); ++worker)
                helpers.emplace_back(take_pieces, worker);
        } catch (const std::system_error& error) {
            log::debug(std::string("going on with fewer threads: ") + error.what());
        }
        take_pieces(0);
    }
    for (std::size_t piece = 0; piece < pieces; ++piece) {
        warnings[piece].print();
        if (errors[piece]) std::rethrow_exception(errors[piece]);
    }
}

void Turns::take(std::size_t piece, const std::function<void()>& work) {
    std::unique_lock lock(mutex_);
    has_moved_.wait(lock, [&] { return next_ == piece; });
    ++next_;
    has_moved_.notify_all();
    work();
}

} // namespace megabuild
