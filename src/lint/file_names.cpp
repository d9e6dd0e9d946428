#include "lint/checks.hpp"

namespace megabuild::lint {
namespace {

using recipe::Output;

auto requirements_of(const Output& output) {
    return std::tie(output.build_requirements, output.host_requirements, output.run_requirements);
}

/// A bare name in a recipe.yaml's requirements gets its version from the variant only later.
bool is_required(const Output& output, const std::string& key) {
    const auto names_it = [&](const std::string& requirement) {
        return variant::key_of(requirement) == key;
    };
    return std::ranges::any_of(output.host_requirements, names_it) ||
           std::ranges::any_of(output.build_requirements, names_it);
}

Finding clash_of(const Subject& subject, const Output& first, const Output& second,
                 const std::string& file_name) {
    variant::Choice left, right;
    bool differs_for_sure = requirements_of(first) != requirements_of(second) ||
                            first.details.script != second.details.script;
    for (const auto& [key, value] : first.variant) {
        const auto other = second.variant.find(key);
        if (other == second.variant.end() || other->second == value) continue;
        left[key] = value;
        right[key] = other->second;
        differs_for_sure |= is_required(first, key);
    }
    if (left.empty()) return {};
    return {.code = "same-file-name",
            .severity = differs_for_sure ? Severity::error : Severity::warning,
            .position = subject.place_of(second, {"string:"}),
            .message = "the variants (" + variant::describe(left) + ") and (" +
                       variant::describe(right) + ") are both packaged as " + file_name +
                       ", so one is lost",
            .fix = "put the hash in the build string, or remove 'string'"};
}

} // namespace

void check_file_names(const Subject& subject, Findings& findings) {
    for (const auto& target : subject.renderings) {
        std::map<std::string, const Output*> first_named;
        std::set<std::string> reported;
        for (const Output& output : target.outputs) {
            // A star stands for conda-build's hash, which tells variants apart.
            if (output.staging || has_text(output.build_string, "*") ||
                reported.contains(output.name))
                continue;
            const std::string file_name =
                output.name + "-" + output.version + "-" + output.build_string;
            const Output& first = *first_named.try_emplace(file_name, &output).first->second;
            Finding finding = clash_of(subject, first, output, file_name);
            if (finding.code.empty()) continue;
            if (!subject.builds(target.platform, first) && !subject.builds(target.platform, output))
                continue;
            finding.platforms = {target.platform};
            findings.push_back(std::move(finding));
            reported.insert(output.name);
        }
    }
}

} // namespace megabuild::lint
