#include "lint/lint.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "lint/presentation.hpp"
#include "os/process.hpp"

#include <nlohmann/json.hpp>

#include <iostream>

namespace megabuild::cli {
namespace {

Json findings_json(const lint::Findings& findings) {
    Json list = Json::array();
    for (const auto& finding : findings)
        list.push_back({{"code", finding.code},
                        {"severity", finding.severity_name()},
                        {"file", finding.position.file},
                        {"line", finding.position.line},
                        {"message", finding.message},
                        {"fix", finding.fix},
                        {"fixable", finding.edit.has_value()},
                        {"platforms", finding.platforms}});
    return list;
}

} // namespace

int lint(const LintOptions& options) {
    auto variables = os::environment_variables();
    const auto annotate = [&](const lint::Findings& findings) {
        if (variables["GITHUB_ACTIONS"] == "true")
            (options.json ? std::cerr : std::cout)
                << lint::github_annotations(findings, variables["GITHUB_WORKSPACE"]);
    };
    lint::Result result;
    try {
        result = lint::check_feedstock(
            options,
            {.ignored = options.ignored, .fix = options.fix, .conda_forge = options.conda_forge});
    } catch (const InputError& error) {
        annotate({lint::finding_of(error)});
        throw;
    }
    if (options.json)
        print_json(
            {{"findings", findings_json(result.findings)}, {"fixed", findings_json(result.fixed)}});
    else
        std::cout << lint::result_text(result);
    annotate(result.findings);
    const bool has_error =
        std::ranges::count(result.findings, lint::Severity::error, &lint::Finding::severity) > 0;
    return has_error || (options.strict && !result.findings.empty()) ? failed : done;
}

} // namespace megabuild::cli
