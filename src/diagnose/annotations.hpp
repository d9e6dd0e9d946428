// Findings as GitHub Actions and Azure Pipelines show them. Text from a log stays text: it can
// never become a command to the service.
#pragma once

#include "diagnose/diagnosis.hpp"

/// A failed stage's findings in the forms that CI services show. `title` names the stage.
namespace megabuild::diagnose {

/// One workflow command, such as "warning", with its line end.
std::string github_command(std::string_view name,
                           const std::vector<std::pair<std::string, std::string>>& properties,
                           std::string_view message);
/// The one for a failed stage.
std::string github_annotation(const std::string& title, const Finding& finding);
/// One logging command, with its line end.
std::string azure_annotation(const std::string& title, const Finding& finding);
/// The logging command that shows a Markdown file on the page of an Azure run.
std::string azure_summary_command(const Path& markdown);

/// Markdown for a job's summary, in which all that comes from a log stays text.
std::string summary_markdown(const std::string& title, const Findings& findings,
                             const std::string& log_name);

} // namespace megabuild::diagnose
