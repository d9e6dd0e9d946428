#include "lint/checks.hpp"

#include "lint/silence.hpp"
#include "recipe/conda_functions.hpp"

namespace megabuild::lint {

Findings run_checks(const Subject& subject, const std::vector<Check>& checks) {
    Findings all;
    for (const Check& check : checks) check(subject, all);
    drop_silenced(subject, all);
    std::map<std::tuple<std::string, int, std::string, std::string>, Finding> distinct;
    for (const Finding& finding : all) {
        const Position& place = finding.position;
        Finding& kept =
            distinct.try_emplace({place.file, place.line, finding.code, finding.message}, finding)
                .first->second;
        for (const auto& platform : finding.platforms) add_once(kept.platforms, platform);
    }
    Findings findings;
    for (auto& [_, finding] : distinct) {
        if (finding.platforms.size() == subject.renderings.size()) finding.platforms.clear();
        findings.push_back(std::move(finding));
    }
    return findings;
}

const std::string* requirement_on(const Strings& requirements, std::string_view package) {
    const auto found = std::ranges::find(requirements, package, recipe::package_name);
    return found == requirements.end() ? nullptr : &*found;
}

const std::string* compiler_in(const recipe::Output& output, const Strings& compilers) {
    for (const auto& requirement : output.build_requirements) {
        const Strings parts = split(recipe::package_name(requirement), '_');
        const bool is_for_platform = parts.size() > 1 && has_text(parts.back(), "-");
        if (is_for_platform && has_item(compilers, parts.front())) return &requirement;
    }
    return nullptr;
}

} // namespace megabuild::lint
