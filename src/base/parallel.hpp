#pragma once

#include <condition_variable>
#include <cstddef>
#include <functional>
#include <mutex>

namespace megabuild {

/// How many threads `in_parallel` uses for this many pieces.
std::size_t workers_for(std::size_t pieces);

/// Calls `work` for each piece, with the number of the thread that took it. The warnings about
/// input, and the exception, are those that taking the pieces in order would give.
void in_parallel(std::size_t pieces,
                 const std::function<void(std::size_t piece, std::size_t worker)>& work);

/// Lets the pieces do one part of their work alone, and in their order.
class Turns {
public:
    /// Every piece that starts has to call this once.
    void take(std::size_t piece, const std::function<void()>& work);

private:
    std::mutex mutex_;
    std::condition_variable has_moved_;
    std::size_t next_ = 0;
};

} // namespace megabuild
