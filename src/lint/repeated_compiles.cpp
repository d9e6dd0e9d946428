#include "lint/checks.hpp"
#include "plan/selection.hpp"

#include <format>

namespace megabuild::lint {
namespace {

/// The output that compiles enough to be worth sharing, or null. A C extension alone does not; a
/// library output, or CMake or CUDA beside C++, shows that one does.
const recipe::Output* large_compile_in(const Subject& subject) {
    for (const auto& target : subject.renderings) {
        const auto is_built = [&](const auto& output) {
            return subject.builds(target.platform, output);
        };
        const auto is_library = [](const auto& output) {
            return output.name.starts_with("lib") || output.staging;
        };
        const auto has_other_name = [&](const auto& output) {
            return output.name != target.outputs.front().name;
        };
        const bool has_library = std::ranges::any_of(target.outputs, has_other_name) &&
                                 std::ranges::any_of(target.outputs, is_library);
        for (const auto& output : target.outputs) {
            const bool is_large = requirement_on(output.build_requirements, "cmake") ||
                                  compiler_in(output, {"cuda-nvcc", "nvcc"});
            const bool compiles = output.variant.contains("cxx_compiler") ||
                                  (has_library && output.variant.contains("c_compiler"));
            if (compiles && (has_library || is_large) && is_built(output)) return &output;
        }
    }
    return nullptr;
}

} // namespace

void check_repeated_compiles(const Subject& subject, Findings& findings) {
    std::map<variant::Choice, std::vector<const plan::Job*>> groups;
    const recipe::Output* output = large_compile_in(subject);
    if (!output) return;
    for (const plan::Job& job : subject.jobs)
        if (job.splitting_keys.contains("python"))
            groups[plan::without_python(job)].push_back(&job);
    std::erase_if(groups, [](const auto& group) { return group.second.size() < 2; });
    if (groups.empty()) return;
    std::size_t compiles = 0;
    for (const auto& [_, jobs] : groups) compiles += jobs.size();
    findings.push_back(
        {.code = "core-per-python",
         .position = subject.place_of(*output, {"'cxx')", "\"cxx\")", "compiler("}),
         .message = std::format("{} jobs each compile the core, in {} that {} only by Python",
                                compiles, counted(groups.size(), "group"),
                                groups.size() == 1 ? "differs" : "differ"),
         .fix = std::format(
             "build it once for each group, as a megabuild.yaml does, to save {} of the {} "
             "compiles of the core",
             compiles - groups.size(), compiles)});
}

} // namespace megabuild::lint
