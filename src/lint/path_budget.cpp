#include "lint/checks.hpp"

#include "place/longest_path.hpp"
#include "place/windows_paths.hpp"

namespace megabuild::lint {

void check_windows_paths(const Subject& subject, Findings& findings) {
    std::map<std::string, std::string> longest_in;
    // The package with the longest name has the least room, so only that one is checked.
    std::size_t longest_name = 0;
    for_each_output(subject, [&](const auto&, const recipe::Output& output) {
        if (!output.staging && !output.sources.empty())
            longest_name = std::max(longest_name, output.name.size());
    });
    for_each_output(subject, [&](const plan::TargetRendering& target,
                                 const recipe::Output& output) {
        if (!target.platform.starts_with("win-") || output.staging ||
            output.name.size() != longest_name)
            return;
        place::WindowsBuild build{.project = subject.spec ? subject.spec->name
                                                          : target.outputs.back().name,
                                  .package = output.name};
        for (const recipe::Source& source : output.sources) {
            if (!source.contains("path")) continue;
            const auto [known, is_new] = longest_in.try_emplace(source.at("path"));
            if (is_new)
                known->second = place::longest_path_in(
                    (Path(subject.inputs.recipe.path) / known->first).lexically_normal());
            if (known->second.size() > build.longest_source.size())
                build.longest_source = known->second;
        }
        const Strings problems = place::windows_path_budget(build).problems;
        if (problems.empty()) return;
        const auto source = build.longest_source.empty()
                                ? std::vector<const recipe::Outline*>()
                                : subject.written_outline(output).find_all("source");
        findings.push_back({.code = "windows-path",
                            .position = source.empty()
                                            ? subject.place_of(output, {})
                                            : Position{subject.written.path, source.front()->line},
                            .message = "even under a short build root, " + problems.front(),
                            .fix = "shorten that path or the package's name",
                            .platforms = {target.platform}});
    });
}

} // namespace megabuild::lint
