#include "cli/windows_advice.hpp"

#include "base/units.hpp"
#include "place/longest_path.hpp"

namespace megabuild::cli {
namespace {

std::string longest_local_source(const spec::Spec& spec, const Path& feedstock) {
    std::string longest;
    for (const auto& path : spec.local_sources()) {
        const std::string found = place::longest_path_in(feedstock / path);
        if (place::windows_length(found) > place::windows_length(longest)) longest = found;
    }
    return longest;
}

} // namespace

place::PathBudget path_budget(const Placing& placing, const std::optional<spec::Spec>& spec) {
    place::WindowsBuild build{
        .project = placing.name,
        .package = placing.name,
        .build_root = placing.placement.choices.at(place::Part::build_root).folder.string()};
    if (spec) {
        build.package.clear();
        for (const auto& package : spec->packages)
            if (package.system && package.name.size() > build.package.size())
                build.package = package.name;
        build.longest_source = longest_local_source(*spec, placing.feedstock);
    }
    return place::windows_path_budget(build);
}

Strings windows_advice(const Placing& placing, const std::optional<spec::Spec>& spec) {
    Strings advice;
    const std::string cure = os::long_paths_enabled()
                                 ? "; LongPathsEnabled helps only programs that ask for it, so use "
                                   "a shorter --build-root"
                                 : "; use a shorter --build-root, and set LongPathsEnabled";
    for (const auto& problem : path_budget(placing, spec).problems)
        advice.push_back(problem + cure);

    const place::JobRequest& request = placing.job_request;
    const std::uint64_t peak =
        place::tools_memory +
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

} // namespace megabuild::cli
