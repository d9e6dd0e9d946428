#include "state/ignore_rules.hpp"

#include <ranges>

namespace megabuild::state {
namespace {

bool set_has(std::string_view set, char letter) {
    const bool negated = set.starts_with('!') || set.starts_with('^');
    bool found = false;
    for (std::size_t at = negated; at < set.size(); ++at) {
        const bool is_range = at + 2 < set.size() && set[at + 1] == '-';
        found |= letter >= set[at] && letter <= set[is_range ? at + 2 : at];
        at += is_range ? 2 : 0;
    }
    return found != negated;
}

/// The engine reads {a,b} as a choice, where git does not.
Strings with_choices_made(const std::string& glob) {
    const auto close = glob.find('}'), open = glob.rfind('{', close);
    if (close == std::string::npos || open == std::string::npos ||
        (open > 0 && glob[open - 1] == '\\'))
        return {glob};
    Strings globs;
    for (const auto& choice : split(glob.substr(open + 1, close - open - 1), ','))
        for (auto& made : with_choices_made(glob.substr(0, open) + choice + glob.substr(close + 1)))
            globs.push_back(std::move(made));
    return globs;
}

} // namespace

bool glob_matches(std::string_view glob, std::string_view path) {
    // reached[n]: the glob so far can match the first n letters.
    std::vector<char> reached(path.size() + 1), next;
    reached[0] = true;
    for (std::size_t length = 1; !glob.empty(); glob.remove_prefix(length)) {
        const bool any_folders = glob.starts_with("**/"), anything = glob == "**";
        const auto set_end = glob[0] == '[' ? glob.find(']', 2) : std::string_view::npos;
        const bool is_set = set_end != std::string_view::npos,
                   is_escape = glob[0] == '\\' && glob.size() > 1;
        length = any_folders ? 3 : anything || is_escape ? 2 : is_set ? set_end + 1 : 1;
        next.assign(reached.size(), false);
        bool reached_earlier = false;
        for (std::size_t count = 0; count <= path.size(); reached_earlier |= reached[count++]) {
            const char last = count > 0 ? path[count - 1] : '\0';
            if (any_folders || anything)
                next[count] = reached[count] || (reached_earlier && (anything || last == '/'));
            else if (glob[0] == '*')
                next[count] = reached[count] || (count > 0 && next[count - 1] && last != '/');
            else if (count > 0 && reached[count - 1] && (is_set || glob[0] == '?'))
                next[count] =
                    last != '/' && (!is_set || set_has(glob.substr(1, set_end - 1), last));
            else
                next[count] = count > 0 && reached[count - 1] && last == glob[length - 1];
        }
        reached.swap(next);
        if (!has_item(reached, char{true})) return false;
    }
    return reached.back();
}

void IgnoreRules::add(const std::string& folder, std::string_view file_text) {
    for (auto line : split_lines(file_text)) {
        line.erase(line.find_last_not_of(" \r") + 1);
        if (line.empty() || line.starts_with('#')) continue;
        const bool negated = line.starts_with('!'), folders_only = line.ends_with('/');
        line = line.substr(negated, line.size() - negated - folders_only);
        const std::string glob =
            has_text(line, "/") ? line.substr(line.starts_with('/')) : "**/" + line;
        for (const auto& one : with_choices_made(glob))
            rules_.push_back({folder, one, negated, folders_only});
    }
}

std::optional<bool> IgnoreRules::ignores(const std::string& path, bool is_folder) const {
    for (const auto& rule : std::views::reverse(rules_))
        if ((is_folder || !rule.folders_only) && path.starts_with(rule.folder) &&
            glob_matches(rule.glob, std::string_view(path).substr(rule.folder.size())))
            return !rule.negated;
    return std::nullopt;
}

} // namespace megabuild::state
