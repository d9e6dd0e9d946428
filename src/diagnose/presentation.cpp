#include "diagnose/presentation.hpp"

#include "base/error.hpp"

#include <nlohmann/json.hpp>

#include <format>

namespace megabuild::diagnose {
namespace {

constexpr std::size_t text_width = 100;

/// A label, and beside it text that is broken between words.
std::string labelled(std::string_view label, const std::string& text) {
    std::string lines, line = std::format("  {:<6}", label);
    const std::size_t indent = line.size();
    for (const auto& word : split_words(text)) {
        // GitHub Actions obeys a line that starts with "::", however it is indented.
        if (line.size() > indent && line.size() + word.size() >= text_width &&
            !word.starts_with("::")) {
            lines += line + "\n";
            line.assign(indent, ' ');
        }
        line += " " + word;
    }
    return lines + line + "\n";
}

std::string quoted_lines(const std::vector<Quote>& quotes, std::size_t marked) {
    std::string text;
    for (const Quote& quote : quotes)
        text += std::format("  {} {:>5} | {}\n", quote.line == marked ? '>' : ' ', quote.line,
                            quote.text);
    return text;
}

std::string follow_ons_text(const Finding& finding) {
    if (finding.follow_on_count == 0) return "";
    std::vector<Quote> unseen = finding.follow_ons;
    std::erase_if(unseen, [&](const Quote& quote) {
        return quote.line >= finding.excerpt.front().line &&
               quote.line <= finding.excerpt.back().line;
    });
    return "  " + counted(finding.follow_on_count, "other error") + " folded" +
           (unseen.empty() ? "" : ", among them:") + "\n" + quoted_lines(unseen, 0);
}

nlohmann::ordered_json quotes_json(const std::vector<Quote>& quotes) {
    auto list = nlohmann::ordered_json::array();
    for (const Quote& quote : quotes) list.push_back({{"line", quote.line}, {"text", quote.text}});
    return list;
}

} // namespace

std::string findings_text(const Findings& findings, const std::string& log_name) {
    Strings parts;
    for (const Finding& finding : findings) {
        const std::string text =
            std::format("{}: {}{}\n", Position{log_name, static_cast<int>(finding.line)}.text(),
                        parts.empty() ? "" : "also ", finding.kind) +
            quoted_lines(finding.excerpt, finding.line) + labelled("cause:", finding.cause) +
            labelled("fix:", finding.fix);
        parts.push_back(text + follow_ons_text(finding));
    }
    return join(parts, "\n");
}

nlohmann::ordered_json findings_json(const Findings& findings) {
    auto list = nlohmann::ordered_json::array();
    for (const Finding& finding : findings)
        list.push_back({{"kind", finding.kind},
                        {"line", finding.line},
                        {"cause", finding.cause},
                        {"fix", finding.fix},
                        {"excerpt", quotes_json(finding.excerpt)},
                        {"follow_on_count", finding.follow_on_count},
                        {"follow_ons", quotes_json(finding.follow_ons)}});
    return list;
}

} // namespace megabuild::diagnose
