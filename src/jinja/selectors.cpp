#include "jinja/selectors.hpp"

#include "base/input_warning.hpp"

namespace megabuild::jinja {
namespace {

std::string_view trim_end(std::string_view text) {
    return text.substr(0, text.find_last_not_of(" \t\r\f\v") + 1);
}

/// The positions of the last `[` and `]` that enclose some text and no other bracket.
std::optional<std::pair<std::size_t, std::size_t>> last_bracket_pair(std::string_view line) {
    for (auto close = line.rfind(']'); close != std::string_view::npos && close > 0;
         close = line.rfind(']', close - 1)) {
        const auto open = line.find_last_of("[]", close - 1);
        if (open != std::string_view::npos && line[open] == '[' && open + 1 < close)
            return std::pair(open, close);
    }
    return std::nullopt;
}

/// Whether the brackets that end a line can only be a YAML list: without them, the line would be a
/// key or an item with no value, there or below it.
bool ends_in_list(const Strings& lines, std::size_t index, const SelectorLine& parts) {
    const std::string_view line = lines[index], content = trim(parts.content);
    if (line[parts.content.size()] == '#') return false;
    if (content.empty()) return true;
    const bool is_key = content.ends_with(':');
    if (!is_key && content != "-") return false;

    const auto margin = line.find_first_not_of(is_key ? " -" : " ");
    for (auto below = index + 1; below < lines.size(); ++below) {
        const std::string_view text = trim(lines[below]);
        if (text.empty() || text.starts_with('#') || text.starts_with("{%")) continue;
        const auto depth = lines[below].find_first_not_of(' ');
        return depth < margin || (depth == margin && !(is_key && text.starts_with('-')));
    }
    return true;
}

InputError in_selector(const InputError& error, std::string_view selector) {
    return {error.position, "in the selector [" + std::string(selector) + "]: " + error.what(),
            error.hint};
}

} // namespace

std::optional<SelectorLine> split_selector(std::string_view line) {
    line = trim_end(line);
    const auto brackets = last_bracket_pair(line);
    if (!brackets || brackets->first == 0) return std::nullopt;
    const auto [open, close] = *brackets;
    const auto comment = line.find('#', 1);
    // Parentheses after the brackets make them a Markdown link.
    if (comment < open ? line.find_first_of("()", close) != std::string_view::npos
                       : close + 1 != line.size())
        return std::nullopt;
    return SelectorLine{line.substr(0, std::min(comment, open)),
                        line.substr(open + 1, close - open - 1)};
}

SelectedText::SelectedText(std::string_view text, const std::string& file, FinalLists final_lists) {
    std::unordered_map<std::string, std::size_t> known;
    const Strings lines = split_lines(text);
    for (const auto& line : lines) {
        Line& kept = lines_.emplace_back();
        if (trim(line).starts_with('#')) continue;
        auto parts = split_selector(line);
        if (parts && ends_in_list(lines, lines_.size() - 1, *parts)) {
            const bool is_kept = final_lists == FinalLists::kept;
            warn_about({file, static_cast<int>(lines_.size())},
                       "conda-build takes [" + std::string(parts->selector) + "] for a selector" +
                           (is_kept ? ", so this list counts for megabuild but not for conda-smithy"
                                    : ", so this list is lost"),
                       "write one item on each line");
            if (is_kept) parts.reset();
        }
        kept.text = trim_end(parts ? parts->content : line);
        if (!parts) continue;

        // A line can be quoted as a whole, selector included, to keep it valid YAML.
        if (const char last = trim_end(line).back(); last == '"' || last == '\'') kept.text += last;
        const auto [entry, is_new] =
            known.try_emplace(std::string(parts->selector), selectors_.size());
        kept.selector = entry->second;
        if (!is_new) continue;
        const Position position{file, static_cast<int>(lines_.size())};
        try {
            selectors_.push_back(
                {entry->first, Expression(entry->first, Dialect::selector, position)});
        } catch (const InputError& error) {
            throw in_selector(error, entry->first);
        }
    }
}

std::vector<Expression> SelectedText::expressions() const {
    std::vector<Expression> all;
    for (const auto& selector : selectors_) all.push_back(selector.expression);
    return all;
}

std::vector<bool> SelectedText::evaluate(const Scope& scope) const {
    std::vector<bool> truths;
    for (const auto& selector : selectors_) {
        try {
            truths.push_back(selector.expression.evaluate(scope).truthy());
        } catch (const InputError& error) {
            throw in_selector(error, selector.text);
        }
    }
    return truths;
}

std::string SelectedText::apply(const std::vector<bool>& truths) const {
    std::string text;
    for (const auto& line : lines_) {
        if (!line.selector || truths[*line.selector]) text += line.text;
        text += '\n';
    }
    return text;
}

} // namespace megabuild::jinja
