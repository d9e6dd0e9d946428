#include "plan/noarch_clash.hpp"

#include "base/input_warning.hpp"

namespace megabuild::plan {
namespace {

std::string file_stem(const recipe::Output& output) {
    return output.name + "-" + output.version + "-" + output.build_string;
}

/// A star in a build string stands for conda-build's hash. This gives what goes into that.
std::string hashed_values(const recipe::Output& output) {
    if (!has_text(output.build_string, "*")) return "";
    std::string values = variant::describe(output.variant);
    for (const auto& requirement : output.run_requirements)
        if (requirement.starts_with("__")) values += ", " + requirement;
    return values;
}

/// The first part in which two packages differ, or nothing.
std::string differing_part(const recipe::Output& left, const recipe::Output& right) {
    if (!std::ranges::is_permutation(left.run_requirements, right.run_requirements))
        return "run requirements";
    if (!std::ranges::is_permutation(left.run_constraints, right.run_constraints))
        return "run constraints";
    return left.sources == right.sources ? "" : "sources";
}

} // namespace

void NoarchFiles::add(const recipe::Rendering& rendering, const std::string& platform) {
    for (const auto& rendered : rendering.outputs) {
        const recipe::Output& output = rendered.output;
        if (output.noarch.empty()) continue;
        const auto& [first_platform, first] =
            first_by_name_
                .try_emplace(file_stem(output) + " " + hashed_values(output), platform, output)
                .first->second;
        const std::string part = differing_part(first, output);
        if (first_platform == platform || part.empty()) continue;
        warn_about(
            output.position,
            "the jobs for " + first_platform + " and " + platform + " both write noarch/" +
                file_stem(output) + ", with different " + part,
            "require __unix, __linux, __osx or __win on each platform, which changes the hash");
    }
}

} // namespace megabuild::plan
