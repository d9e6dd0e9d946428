#include "lint/before_build.hpp"

#include "base/log.hpp"
#include "diagnose/diagnosis.hpp"
#include "lint/checks.hpp"
#include "lint/presentation.hpp"

namespace megabuild::lint {

void refuse_certain_failure(const project::Project& project, const std::vector<plan::Job>& jobs,
                            bool has_whole_pinning) {
    diagnose::check_rules(project.folder);
    Subject subject(project);
    subject.render(jobs);
    Findings errors = has_whole_pinning ? run_checks(subject, {check_file_names, check_toolchains})
                                        : run_checks(subject, {check_file_names});
    std::erase_if(errors, [](const Finding& found) { return found.severity != Severity::error; });
    if (errors.empty()) return;
    log::note(trim(findings_text(errors)));
    throw InputError({},
                     "nothing was built, because of " + counted(errors.size(), "error") + " above",
                     "to build all the same, write '# lint: ignore " + errors.front().code +
                         "' above that line");
}

void warn_of_clashing_jobs(const project::Project& project, const std::vector<plan::Job>& jobs) {
    // Rendering again takes time, and most feedstocks build noarch packages on one platform.
    std::set<std::string> platforms;
    for (const plan::Job& job : jobs)
        if (job.target.builds_noarch) platforms.insert(job.target.platform);
    if (project.spec || platforms.size() < 2) return;
    Subject subject(project);
    subject.render(jobs);
    for (const Finding& finding : run_checks(subject, {check_file_names}))
        log::warn(finding.position.text() + ": " + finding.message + "\n  fix: " + finding.fix);
}

} // namespace megabuild::lint
