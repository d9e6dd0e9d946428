#include "diagnose/annotations.hpp"

#include "diagnose/presentation.hpp"

#include <format>

namespace megabuild::diagnose {
namespace {

/// Both services read %XX. They differ in how a percent sign itself is written.
std::string percent_escaped(std::string_view text, std::string_view percent,
                            std::string_view also = "") {
    std::string result;
    for (const char letter : text) {
        if (letter == '%')
            result += percent;
        else if (letter == '\r' || letter == '\n' || has_text(also, {&letter, 1}))
            result += std::format("%{:02X}", static_cast<int>(letter));
        else
            result += letter;
    }
    return result;
}

std::string annotation_message(const Finding& finding) {
    const auto quote = std::ranges::find(finding.excerpt, finding.line, &Quote::line);
    return finding.cause + (quote == finding.excerpt.end() ? "" : "\n" + quote->text) +
           "\nFix: " + finding.fix;
}

/// An indented block is code to every Markdown, and nothing inside it can end it.
std::string as_code(const std::string& text) {
    return "    " + replace_all(trim(text), "\n", "\n    ") + "\n";
}

} // namespace

std::string github_command(std::string_view name,
                           const std::vector<std::pair<std::string, std::string>>& properties,
                           std::string_view message) {
    Strings written;
    for (const auto& [key, value] : properties)
        written.push_back(key + "=" + percent_escaped(value, "%25", ":,"));
    return std::format("::{} {}::{}\n", name, join(written, ","), percent_escaped(message, "%25"));
}

std::string github_annotation(const std::string& title, const Finding& finding) {
    return github_command("error", {{"title", title + ": " + finding.kind}},
                          annotation_message(finding));
}

std::string azure_annotation(const std::string& title, const Finding& finding) {
    return "##vso[task.logissue type=error;code=" + percent_escaped(finding.kind, "%AZP25", ";]") +
           "]" + percent_escaped(title + ": " + annotation_message(finding), "%AZP25") + "\n";
}

std::string azure_summary_command(const Path& markdown) {
    return "##vso[task.uploadsummary]" + percent_escaped(markdown.string(), "%AZP25") + "\n";
}

std::string summary_markdown(const std::string& title, const Findings& findings,
                             const std::string& log_name) {
    std::string heading;
    for (const char letter : title)
        heading.append(has_text("\\`*_[]<>&#!|~$", {&letter, 1}), '\\') += letter;
    return "\n### " + heading + " failed\n\n" + as_code(findings_text(findings, log_name));
}

} // namespace megabuild::diagnose
