#include "place/windows_advice.hpp"

#include "base/units.hpp"
#include "place/longest_path.hpp"

namespace megabuild::place {

PathBudget path_budget(const Placing& placing) {
    const Subject& subject = placing.subject;
    WindowsBuild build{.project = subject.name,
                       .package = subject.longest_package,
                       .build_root =
                           placing.placement.choices.at(Part::build_root).folder.string()};
    for (const auto& source : subject.local_sources)
        if (const std::string found = longest_path_in(subject.feedstock / source);
            windows_length(found) > windows_length(build.longest_source))
            build.longest_source = found;
    return windows_path_budget(build);
}

Strings windows_advice(const Placing& placing) {
    Strings advice;
    const std::string cure = os::long_paths_enabled()
                                 ? "; LongPathsEnabled helps only programs that ask for it, so use "
                                   "a shorter --build-root"
                                 : "; use a shorter --build-root, and set LongPathsEnabled";
    for (const auto& problem : path_budget(placing).problems) advice.push_back(problem + cure);

    const JobRequest& request = placing.job_request;
    const std::uint64_t peak =
        tools_memory +
        std::max(request.link_memory, placing.job_count.jobs * request.compile_memory);
    const std::uint64_t page_file = placing.machine_memory.page_file;
    if (peak > placing.machine_memory.total + page_file)
        advice.push_back("the page file of " + format_size(page_file) +
                         " is too small: the build needs " + format_size(peak) +
                         ", and this machine has " + format_size(placing.machine_memory.total) +
                         " of memory; make it at least " +
                         format_size(peak - placing.machine_memory.total));
    return advice;
}

} // namespace megabuild::place
