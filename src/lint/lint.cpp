#include "lint/lint.hpp"

#include "lint/checks.hpp"
#include "lint/silence.hpp"

namespace megabuild::lint {
namespace {

std::size_t first_differing_line(const FileSet::Change& change) {
    const Strings before = split_lines(replace_all(change.before.value_or(""), "\r", ""));
    const Strings after = split_lines(change.after.value_or(""));
    // A header's checksum always differs, and says nothing.
    const auto same = [](const auto& left, const auto& right) {
        return left == right || left.starts_with("# Checksum");
    };
    const auto index = std::ranges::mismatch(before, after, same).in1 - before.begin();
    return std::min(static_cast<std::size_t>(index), std::max<std::size_t>(before.size(), 1) - 1);
}

/// One finding for the recipe and one for the CI files, since one command mends each lot.
void check_generated(const Subject& subject, const std::vector<FileSet::Change>& changes,
                     Findings& findings) {
    for (const bool of_recipe : {true, false}) {
        std::vector<const FileSet::Change*> stale;
        for (const auto& change : changes)
            if (change.path.starts_with("recipe/") == of_recipe) stale.push_back(&change);
        if (stale.empty()) continue;
        const auto existing = std::ranges::find_if(
            stale, [](const auto* change) { return change->before.has_value(); });
        const FileSet::Change& first = **(existing == stale.end() ? stale.begin() : existing);
        const TextFile file{(subject.feedstock / first.path).lexically_normal().generic_string()};
        findings.push_back(
            {.code = of_recipe ? "stale-recipe" : "stale-ci-file",
             .severity = of_recipe ? Severity::error : Severity::warning,
             .position = file.at(first_differing_line(first)),
             .message = std::string("this generated file is ") +
                        (first.before ? "out of date" : "missing") +
                        (stale.size() > 1 ? ", with " + counted(stale.size() - 1, "other") : ""),
             .fix = of_recipe ? "run 'megabuild generate'" : "run 'megabuild rerender'"});
    }
}

/// Joins the findings that several variants share, and names platforms only where some are spared.
Findings settled(const Subject& subject, Findings all) {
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

} // namespace

Findings check_all(const Subject& subject, const std::vector<FileSet::Change>& rerendered) {
    Findings findings;
    for (const auto check :
         {check_selectors, check_variant_keys, check_tests, check_sources, check_split,
          check_file_names, check_toolchains, check_repeated_core, check_windows_paths})
        check(subject, findings);
    check_generated(subject, rerendered, findings);
    return settled(subject, std::move(findings));
}

Findings check_before_build(const Subject& subject) {
    Findings findings;
    for (const auto check : {check_file_names, check_toolchains}) check(subject, findings);
    std::erase_if(findings,
                  [](const Finding& finding) { return finding.severity != Severity::error; });
    return settled(subject, std::move(findings));
}

Findings explain_refusal(const Subject& subject, const InputError& error) {
    Findings findings;
    check_selectors(subject, findings);
    bool explains = false;
    for (Finding& finding : findings) {
        if (finding.position.text() != error.position.text()) continue;
        finding.severity = Severity::error;
        explains = true;
    }
    return explains ? findings : Findings{};
}

std::string findings_text(const Findings& findings) {
    std::string text;
    for (const Finding& finding : findings)
        text += finding.position.text() + ": " + std::string(finding.severity_name()) + ": " +
                finding.message +
                (finding.platforms.empty() ? "" : " (on " + join(finding.platforms, ", ") + ")") +
                " [" + finding.code + "]\n  fix: " + finding.fix + "\n";
    return text;
}

} // namespace megabuild::lint
