#include "lint/lint.hpp"

#include "diagnose/diagnosis.hpp"
#include "lint/checks.hpp"
#include "lint/codes.hpp"
#include "lint/edits.hpp"
#include "lint/review.hpp"

namespace megabuild::lint {
namespace {

/// What the checks find, with a review's, less what the feedstock and the flags turn off.
Findings wanted_findings(const Review& review, std::vector<Check> checks, const Options& options) {
    checks.emplace_back([&](const Subject&, Findings& findings) {
        findings.insert(findings.end(), review.findings.begin(), review.findings.end());
    });
    Strings unwanted = options.ignored;
    for (const auto& name : review.settings["linter"]["skip"].items)
        std::ranges::copy(codes_skipped_by(name.text), back_inserter(unwanted));
    Findings findings = run_checks(review.subject, checks);
    std::erase_if(findings, [&](const Finding& finding) {
        return has_item(unwanted, finding.code) ||
               (!review.is_conda_forge && is_house_rule(finding.code));
    });
    return findings;
}

/// Makes errors of the findings that say why the recipe does not render. False if there is none.
bool explain_refusal(Findings& findings, const InputError& error) {
    static const Strings causes =
        split_words("old-selector unknown-selector unknown-key wrong-type invalid-name");
    bool explains = false;
    for (Finding& finding : findings) {
        if (finding.position.text() != error.position.text() || !has_item(causes, finding.code))
            continue;
        finding.severity = Severity::error;
        explains = true;
    }
    return explains;
}

Findings check_once(const project::Options& feedstock, const Options& options) {
    const project::Project project = project::read_project(feedstock);
    Subject subject(project);
    try {
        subject.render(project.jobs(false));
        // Only this renders a cross build as such, where a recipe.yaml may meet an unknown name.
        if (!project.spec && project.recipe_format() == recipe::Format::recipe_yaml) project.jobs();
    } catch (const InputError& error) {
        Findings findings =
            wanted_findings(review_of(subject, options.conda_forge), {check_selectors}, options);
        if (!explain_refusal(findings, error)) throw;
        return findings;
    }
    diagnose::check_rules(project.folder);
    const auto check_generated = [&](const Subject&, Findings& findings) {
        check_generated_files(project, subject, findings);
    };
    return wanted_findings(review_of(subject, options.conda_forge),
                           {check_selectors, check_variant_keys, check_tests, check_sources,
                            check_split, check_file_names, check_toolchains,
                            check_repeated_compiles, check_windows_paths, check_generated},
                           options);
}

} // namespace

Result check_feedstock(const project::Options& feedstock, const Options& options) {
    for (const auto& code : options.ignored) require_code(code, {});
    Result result{.findings = check_once(feedstock, options)};
    if (!options.fix) return result;
    Editor editor;
    try {
        // Of two edits of one line, the second has to wait for the next round.
        constexpr int most_rounds = 10;
        for (int round = 0; round < most_rounds; ++round) {
            const Findings fixed = editor.apply(result.findings);
            if (fixed.empty()) break;
            result.fixed.insert(result.fixed.end(), fixed.begin(), fixed.end());
            result.findings = check_once(feedstock, options);
        }
    } catch (...) {
        editor.undo();
        throw;
    }
    return result;
}

} // namespace megabuild::lint
