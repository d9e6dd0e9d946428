#include "lint/lint.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "diagnose/diagnosis.hpp"
#include "lint/silence.hpp"
#include "rerender/rerender.hpp"

#include <nlohmann/json.hpp>

#include <iostream>

namespace megabuild::cli {
namespace {

/// What was never generated is not out of date.
Changes stale_files(const project::Project& project, const std::vector<plan::Job>& jobs) {
    std::error_code no_such_folder;
    const bool has_recipe = std::filesystem::exists(project.folder / "recipe" / "recipe.yaml");
    const bool has_job_files = std::ranges::any_of(
        std::filesystem::directory_iterator(project.folder / ".ci_support", no_such_folder),
        [](const auto& entry) { return entry.path().extension() == ".yaml"; });
    Changes changes = rerender::pending_changes(project, jobs);
    std::erase_if(changes, [&](const auto& change) {
        if (change.path.starts_with("recipe/")) return !has_recipe;
        // `rerender --no-ci` leaves out the providers' files.
        return !has_job_files || (!change.before && !change.path.starts_with(".ci_support/"));
    });
    return changes;
}

lint::Findings lint_findings(const project::Project& project) {
    lint::Subject subject(project);
    try {
        subject.render(project.jobs());
    } catch (const InputError& error) {
        lint::Findings findings = lint::explain_refusal(subject, error);
        if (findings.empty()) throw;
        return findings;
    }
    diagnose::check_rules(project.folder);
    // The jobs of a rerender, which name a noarch output only where it is built.
    return lint::check_all(subject,
                           stale_files(project, project.spec ? subject.jobs : project.jobs(false)));
}

void print_lint_json(const lint::Findings& findings) {
    Json list = Json::array();
    for (const auto& finding : findings)
        list.push_back({{"code", finding.code},
                        {"severity", finding.severity_name()},
                        {"file", finding.position.file},
                        {"line", finding.position.line},
                        {"message", finding.message},
                        {"fix", finding.fix},
                        {"platforms", finding.platforms}});
    print_json({{"findings", list}});
}

} // namespace

int lint(const LintOptions& options) {
    for (const auto& code : options.ignored) lint::require_code(code, {});
    lint::Findings findings = lint_findings(project::read_project(options));
    std::erase_if(findings,
                  [&](const auto& finding) { return has_item(options.ignored, finding.code); });
    const auto errors = static_cast<std::size_t>(
        std::ranges::count(findings, lint::Severity::error, &lint::Finding::severity));
    if (options.json)
        print_lint_json(findings);
    else if (findings.empty())
        std::cout << "No findings\n";
    else
        std::cout << lint::findings_text(findings) << "\n"
                  << counted(errors, "error") << ", "
                  << counted(findings.size() - errors, "warning")
                  << ". To accept one, write '# lint: ignore CODE' above its line.\n";
    return errors > 0 || (options.strict && !findings.empty()) ? failed : done;
}

} // namespace megabuild::cli
