#pragma once

#include <cstddef>
#include <functional>

namespace megabuild {

/// How many threads `in_parallel` uses for this many pieces.
std::size_t workers_for(std::size_t pieces);

/// Calls `work` for each piece, with the number of the thread that took it. The warnings about
/// input, and the exception, are those that taking the pieces in order would give.
void in_parallel(std::size_t pieces,
                 const std::function<void(std::size_t piece, std::size_t worker)>& work);

} // namespace megabuild
