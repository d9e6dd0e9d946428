#include "diagnose/keywords.hpp"

#include <cctype>
#include <set>

namespace megabuild::diagnose {
namespace {

/// In lower case.
using Texts = std::set<std::string>;

/// Beyond these, more or longer keywords cost more than they sift out.
constexpr std::size_t most_texts = 48, long_enough = 16;

/// What is known of the matches of a part of a regular expression.
struct Knowledge {
    /// All that it can match, if that is little.
    std::optional<Texts> exact;
    /// Every match holds one of these. Empty if nothing is known.
    Texts required;
};

const Knowledge matches_nothing_but_a_place{.exact = Texts{""}};

std::size_t strength(const Texts& texts) {
    return texts.empty()
               ? 0
               : std::min(std::ranges::min(texts, {}, &std::string::size).size(), long_enough);
}

void keep_stronger(Texts& best, const Texts& other) {
    if (strength(other) > strength(best)) best = other;
}

Texts product(const Texts& starts, const Texts& ends) {
    Texts texts;
    for (const auto& start : starts)
        for (const auto& end : ends) texts.insert(start + end);
    return texts;
}

/// Walks a valid regular expression. Whatever it does not know may match anything.
class KeywordReader {
public:
    explicit KeywordReader(std::string_view regex) : rest_(regex) {}

    Knowledge alternatives() {
        Knowledge all = sequence();
        while (take("|")) {
            Knowledge other = sequence();
            if (all.exact && other.exact)
                all.exact->merge(*other.exact);
            else
                all.exact.reset();
            if (strength(all.required) > 0 && strength(other.required) > 0)
                all.required.merge(other.required);
            else
                all.required.clear();
        }
        return all;
    }

    /// Quoting, free spacing and conditions change what plain characters mean.
    bool is_readable = true;

private:
    bool take(std::string_view text) {
        if (!rest_.starts_with(text)) return false;
        rest_.remove_prefix(text.size());
        return true;
    }

    std::string next() {
        std::string letter = to_lower(rest_.substr(0, 1));
        rest_.remove_prefix(letter.size());
        return letter;
    }

    std::string_view take_through(std::string_view ends) {
        const auto taken = rest_.substr(0, std::min(rest_.find_first_of(ends), rest_.size()) + 1);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    Knowledge sequence() {
        Knowledge whole;
        Texts run{""};
        bool is_one_run = true;
        while (!rest_.empty() && rest_.front() != '|' && rest_.front() != ')') {
            const Knowledge part = repeated(atom());
            if (part.exact && run.size() * part.exact->size() <= most_texts) {
                run = product(run, *part.exact);
            } else {
                keep_stronger(whole.required, part.required);
                run = part.exact.value_or(Texts{""});
                is_one_run = false;
            }
            keep_stronger(whole.required, run);
        }
        if (is_one_run) whole.exact = run;
        return whole;
    }

    Knowledge repeated(Knowledge part) {
        if (take("?")) {
            if (part.exact) part.exact->insert("");
            part.required.clear();
        } else if (take("+")) {
            part.exact.reset();
        } else if (take("*") || (take("{") && !take_through("}").empty())) {
            part = {};
        } else {
            return part;
        }
        if (!take("?")) take("+");
        return part;
    }

    Knowledge atom() {
        if (take("\\")) return escaped();
        if (take("(")) return group();
        if (take("[")) return set();
        if (take("^") || take("$")) return matches_nothing_but_a_place;
        return take(".") ? Knowledge{} : Knowledge{.exact = Texts{next()}};
    }

    Knowledge escaped() {
        const std::string_view letter = rest_.substr(0, 1);
        rest_.remove_prefix(letter.size());
        if (has_text("bB<>`'AzZK", letter)) return matches_nothing_but_a_place;
        if (!std::isalnum(static_cast<unsigned char>(letter[0])))
            return {.exact = Texts{std::string(letter)}};
        is_readable &= letter != "Q";
        if (has_text("xpPNgk", letter) && (take("{") || take("<")))
            take_through("}>");
        else if (!has_text("dDsSwWht", letter)) // Such as \x41, whose end is not worth finding.
            rest_.remove_prefix(std::min(rest_.find_first_of("\\()[|.*+?{ "), rest_.size()));
        return {};
    }

    Knowledge set() {
        bool is_plain = !take("^");
        Texts letters;
        if (take("]")) letters.insert("]");
        while (!rest_.empty() && !take("]")) {
            if (take("[:")) {
                take_through("]");
                is_plain = false;
            } else {
                is_plain &= !take("\\") && !rest_.starts_with('-');
                letters.insert(next());
            }
        }
        return is_plain ? Knowledge{.exact = letters} : Knowledge{};
    }

    Knowledge group() {
        const bool only_looks = take("?=") || take("?!") || take("?<=") || take("?<!");
        if (!only_looks && take("?")) {
            const std::string_view opening = take_through(":>)");
            is_readable &= opening.starts_with('<') ||
                           opening.find_first_not_of("i-:>)") == std::string_view::npos;
            if (opening.ends_with(')')) return matches_nothing_but_a_place;
        }
        const Knowledge inside = alternatives();
        take(")");
        return only_looks ? matches_nothing_but_a_place : inside;
    }

    std::string_view rest_;
};

} // namespace

Strings required_keywords(std::string_view regex) {
    KeywordReader reader(regex);
    const Texts keywords = reader.alternatives().required;
    if (!reader.is_readable || strength(keywords) < shortest_keyword) return {};
    return {keywords.begin(), keywords.end()};
}

} // namespace megabuild::diagnose
