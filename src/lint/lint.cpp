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

} // namespace

Findings check_all(const Subject& subject, const std::vector<FileSet::Change>& rerendered) {
    const auto check_staleness = [&](const Subject&, Findings& findings) {
        check_generated(subject, rerendered, findings);
    };
    return run_checks(subject, {check_selectors, check_variant_keys, check_tests, check_sources,
                                check_split, check_file_names, check_toolchains,
                                check_repeated_compiles, check_windows_paths, check_staleness});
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
