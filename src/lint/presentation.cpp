#include "lint/presentation.hpp"

#include "diagnose/annotations.hpp"
#include "diagnose/line_text.hpp"

namespace megabuild::lint {
namespace {

std::string one_line(std::string_view text) {
    constexpr std::size_t longest = 2000;
    return diagnose::printable(text, longest);
}

std::string message_of(const Finding& finding) {
    return finding.message +
           (finding.platforms.empty() ? "" : " (on " + join(finding.platforms, ", ") + ")");
}

std::string headline(const Finding& finding, const std::string& word) {
    return one_line(finding.position.text() + ": " + word + ": " + message_of(finding)) + " [" +
           finding.code + "]\n";
}

std::string path_from(const Path& workspace, const Path& file) {
    if (workspace.empty() || !is_inside(workspace, file)) return file.generic_string();
    return std::filesystem::relative(file, workspace).generic_string();
}

} // namespace

std::string findings_text(const Findings& findings) {
    std::string text;
    for (const Finding& finding : findings)
        text += headline(finding, std::string(finding.severity_name())) +
                "  fix: " + one_line(finding.fix) + "\n";
    return text;
}

std::string result_text(const Result& result) {
    std::string text;
    for (const Finding& finding : result.fixed) text += headline(finding, "fixed");
    if (!text.empty()) text += "\n";
    const Findings& left = result.findings;
    if (left.empty()) return text + (text.empty() ? "No findings\n" : "No findings are left\n");
    const auto errors =
        static_cast<std::size_t>(std::ranges::count(left, Severity::error, &Finding::severity));
    const auto fixable = std::ranges::count_if(
        left, [](const Finding& finding) { return finding.edit.has_value(); });
    return text + findings_text(left) + "\n" + counted(errors, "error") + ", " +
           counted(left.size() - errors, "warning") + ". " +
           (fixable > 0 ? "--fix mends " + std::to_string(fixable) + ". " : "") +
           "To accept one, write '# lint: ignore CODE' above its line.\n";
}

std::string github_annotations(const Findings& findings, const Path& workspace) {
    std::string commands;
    for (const Finding& finding : findings) {
        const auto& [file, line] = finding.position;
        std::vector<std::pair<std::string, std::string>> properties;
        if (!file.empty()) properties.emplace_back("file", path_from(workspace, file));
        if (line > 0) properties.emplace_back("line", std::to_string(line));
        properties.emplace_back("title", finding.code);
        commands += diagnose::github_command(
            finding.severity_name(), properties,
            one_line(message_of(finding)) +
                (finding.fix.empty() ? "" : "\nFix: " + one_line(finding.fix)));
    }
    return commands;
}

Finding finding_of(const InputError& error) {
    return {.code = "bad input",
            .severity = Severity::error,
            .position = error.position,
            .message = error.what(),
            .fix = error.hint};
}

} // namespace megabuild::lint
