#include "place/job_count.hpp"

#include "base/units.hpp"

namespace megabuild::place {
namespace {

constexpr std::uint64_t usual_compile_memory = 1'000'000'000;

std::uint64_t left_for_jobs(std::uint64_t memory) {
    return memory - std::min(memory, tools_memory);
}

} // namespace

JobCount count_jobs(const JobRequest& request) {
    const std::uint64_t room = left_for_jobs(request.memory);
    const std::uint64_t compile =
        std::max(request.learnt_memory,
                 request.compile_memory > 0 ? request.compile_memory : usual_compile_memory);
    JobCount count;
    count.jobs =
        request.jobs > 0
            ? request.jobs
            : static_cast<unsigned>(std::clamp<std::uint64_t>(room / compile, 1, request.cores));

    // --jobs can ask for more compiles than fit. A link must then take no more memory than the
    // compiles whose slots it holds.
    const std::uint64_t limit = std::max(room, count.jobs * compile);
    const auto fits = [&](unsigned slots) {
        const unsigned links = count.jobs / slots;
        return links * request.link_memory + (count.jobs - links * slots) * compile <= limit;
    };
    while (count.slots_per_link < count.jobs && !fits(count.slots_per_link)) ++count.slots_per_link;
    count.links = count.jobs / count.slots_per_link;

    for (const auto& [step, need] :
         {std::pair("compile", request.compile_memory), {"link", request.link_memory}})
        if (need > room)
            count.warnings.push_back("one " + std::string(step) + " needs " + format_size(need) +
                                     ", and of " + format_size(request.memory) +
                                     " of memory the tools leave " + format_size(room));
    return count;
}

std::uint64_t job_memory_for(unsigned jobs, std::uint64_t memory) {
    return left_for_jobs(memory) * 2 / (jobs * 2 + 1);
}

} // namespace megabuild::place
