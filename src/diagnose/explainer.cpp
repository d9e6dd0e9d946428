#include "diagnose/explainer.hpp"

#include "base/embedded.hpp"
#include "diagnose/line_text.hpp"

#include <utility>

namespace megabuild::diagnose {
namespace {

constexpr std::size_t longest_added_quote = 400;

/// Every tool and language has its own quotation marks, and CMake doubles spaces.
std::string evened(std::string text) {
    for (const char* mark : {"‘", "’", "“", "”", "« ", " »", "`", "\""})
        text = replace_all(text, mark, "'");
    return join(split_words(text), " ");
}

Message evened(Message message) {
    for (Quote& line : message.lines) line.text = evened(line.text);
    for (std::string& line : message.surroundings) line = evened(line);
    for (std::string& line : message.lead) line = evened(line);
    return message;
}

std::string joined(const std::vector<Quote>& lines) {
    std::string text;
    for (const Quote& line : lines) text += (text.empty() ? "" : " ") + line.text;
    return text;
}

/// The number of the line that holds this column of the joined lines.
std::size_t line_at(const std::vector<Quote>& lines, std::size_t column) {
    for (const Quote& line : lines) {
        if (column < line.text.size()) return line.line;
        column -= std::min(column, line.text.size() + 1);
    }
    return lines.back().line;
}

bool any_finds(const RuleBook& file, const Patterns& patterns, const Strings& texts,
               Captures& captures) {
    return std::ranges::any_of(texts, [&](const std::string& text) {
        return std::ranges::any_of(patterns, [&](std::size_t pattern) {
            return file.patterns[pattern].matches(text) &&
                   file.patterns[pattern].find(text, captures);
        });
    });
}

bool suits_company(const RuleBook& file, const Rule& rule, const std::string& whole,
                   const Message& message, Captures& captures) {
    Captures unused;
    return !any_finds(file, rule.unless, {whole}, unused) &&
           (rule.also.empty() || any_finds(file, rule.also, {whole}, captures)) &&
           !any_finds(file, rule.without, message.surroundings, unused) &&
           (rule.with.empty() || any_finds(file, rule.with, message.surroundings, captures)) &&
           (rule.after.empty() || any_finds(file, rule.after, message.lead, captures));
}

Strings names_in(const std::string& text) {
    std::string spaced = text;
    for (char& letter : spaced)
        if (!is_word_letter(letter) && !has_item(std::string_view("+-./\\"), letter)) letter = ' ';
    Strings names = split_words(spaced);
    for (std::string& name : names) name.erase(name.find_last_not_of('.') + 1);
    return names;
}

void mark(Finding& finding, const Sighting& sighting, std::size_t number) {
    finding.line = number;
    for (const Quote& line : sighting.message.lines)
        if (line.line == number &&
            std::ranges::find(finding.excerpt, number, &Quote::line) == finding.excerpt.end())
            finding.excerpt.push_back({number, printable(line.text, longest_added_quote)});
    std::ranges::sort(finding.excerpt, {}, &Quote::line);
}

} // namespace

Finding Explainer::finding_of(const Sighting& sighting) {
    Finding finding{.kind = sighting.kind(), .line = sighting.line(), .excerpt = sighting.excerpt};
    const Rule* rule = sighting.rule;
    Captures captures = sighting.captures;
    if (auto fit = explain(sighting)) {
        rule = fit->rule;
        // The groups of another kind have other meanings.
        if (std::exchange(finding.kind, rule->kind) != rule->kind) captures.clear();
        for (auto& [name, values] : fit->captures) captures[name] = std::move(values);
        mark(finding, sighting, fit->line);
    } else if (rule->is_fallback && rule->role < Role::hint && sighting.message.last_cause > 0) {
        mark(finding, sighting, sighting.message.last_cause);
    }
    finding.cause = filled_in(*rule->cause, captures, tables_);
    finding.fix = filled_in(*rule->fix, captures, tables_);
    return finding;
}

std::optional<Explainer::Fit> Explainer::explain(const Sighting& sighting) {
    if (sighting.rule->is_feedstock_s || sighting.message.lines.empty()) return std::nullopt;
    if (index_.is_null()) {
        const std::string path = "rules/explain/index.yaml";
        index_ = yaml::parse(std::string(embedded_files().at(path)), path);
    }
    const Message message = evened(sighting.message);
    const bool is_doubtful =
        sighting.rule->role == Role::echo || sighting.rule->within == Within::last_lines;
    for (const auto& name :
         (is_doubtful ? index_["doubtful"] : index_["files"][sighting.kind()]).items) {
        // Only doubtful lines come in such numbers that a file is worth its memory.
        if (!is_doubtful) files_.clear();
        if (!files_.contains(name.text))
            files_.try_emplace(name.text, read_explanations(name.text, index_["terms"], book_));
        if (auto fit = first_fit(files_.at(name.text), message, sighting.line())) return fit;
    }
    return std::nullopt;
}

std::optional<Explainer::Fit> Explainer::first_fit(const File& file, const Message& message,
                                                   std::size_t marked) {
    const std::string whole = joined(message.lines);
    Patterns candidates;
    file.index.find_candidates(whole, candidates);
    const RuleBook& book = file.book;
    const auto own = std::ranges::find(message.lines, marked, &Quote::line);
    for (const Rule& rule : book.rules) {
        for (const std::size_t place : rule.match) {
            if (!has_item(candidates, place)) continue;
            const Pattern& pattern = book.patterns[place];
            Fit fit{.rule = &rule, .line = marked};
            if (own == message.lines.end() || !pattern.find(own->text, fit.captures)) {
                const auto column = pattern.find(whole, fit.captures);
                if (!column) continue;
                fit.line = line_at(message.lines, *column);
            }
            if (!suits_company(book, rule, whole, message, fit.captures) ||
                !narrow_to_known(rule, fit.captures) || takes_word_for_name(fit.captures))
                continue;
            for (const std::size_t detail : rule.details)
                any_finds(book, {detail}, message.surroundings, fit.captures);
            return fit;
        }
    }
    return std::nullopt;
}

bool Explainer::takes_word_for_name(const Captures& captures) {
    const auto lists = [&](const char* table, const char* group) {
        const auto values = captures.find(group);
        return values != captures.end() && !tables_.look_up(table, values->second.front()).empty();
    };
    return lists("word", "thing") || (lists("word", "tool") && !lists("tool", "tool"));
}

bool Explainer::narrow_to_known(const Rule& rule, Captures& captures) {
    return std::ranges::all_of(rule.known, [&](const auto& wanted) {
        Strings& values = captures[wanted.first];
        const Strings names = names_in(join(values, " "));
        const auto known = std::ranges::find_if(names, [&](const std::string& name) {
            return !tables_.look_up(wanted.second, name).empty();
        });
        if (known != names.end()) values = {*known};
        return known != names.end();
    });
}

} // namespace megabuild::diagnose
