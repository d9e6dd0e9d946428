#include "lint/lint.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"

#include <nlohmann/json.hpp>

#include <iostream>

namespace megabuild::cli {
namespace {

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
    const lint::Findings findings = lint::check_feedstock(options, options.ignored);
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
