#include "base/text.hpp"

#include <charconv>
#include <numeric>

namespace megabuild {
namespace {

/// Edit distance in which swapping two neighbours counts once.
std::size_t edit_distance(std::string_view left, std::string_view right) {
    std::vector<std::size_t> before(right.size() + 1), previous(right.size() + 1),
        row(right.size() + 1);
    std::iota(previous.begin(), previous.end(), 0);
    for (std::size_t i = 1; i <= left.size(); ++i) {
        row[0] = i;
        for (std::size_t j = 1; j <= right.size(); ++j) {
            row[j] = std::min(
                {previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (left[i - 1] != right[j - 1])});
            if (i > 1 && j > 1 && left[i - 1] == right[j - 2] && left[i - 2] == right[j - 1])
                row[j] = std::min(row[j], before[j - 2] + 1);
        }
        std::swap(before, previous);
        std::swap(previous, row);
    }
    return previous.back();
}

std::string shift_letters(std::string_view text, char from, char to) {
    std::string result(text);
    for (char& letter : result)
        if (letter >= from && letter < from + 26) letter = static_cast<char>(letter - from + to);
    return result;
}

} // namespace

Strings split(std::string_view text, char separator) {
    Strings parts;
    for (auto end = text.find(separator); end != std::string_view::npos;
         end = text.find(separator)) {
        parts.emplace_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.emplace_back(text);
    return parts;
}

Strings split_lines(std::string_view text) {
    Strings lines = split(text, '\n');
    if (lines.back().empty()) lines.pop_back();
    return lines;
}

Strings split_words(std::string_view text) {
    Strings words;
    for (text = trim(text); !text.empty(); text = trim(text.substr(words.back().size())))
        words.emplace_back(text.substr(0, text.find_first_of(white_space)));
    return words;
}

std::string join(const Strings& parts, std::string_view separator) {
    std::string result;
    for (const auto& part : parts)
        result.append(&part == parts.data() ? "" : separator).append(part);
    return result;
}

std::string_view trim(std::string_view text) {
    const auto first = text.find_first_not_of(white_space);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(white_space) - first + 1);
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    for (auto at = text.find(from); !from.empty() && at != std::string_view::npos;
         at = text.find(from)) {
        result.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return result.append(text);
}

std::string to_lower(std::string_view text) {
    return shift_letters(text, 'A', 'a');
}

std::string to_upper(std::string_view text) {
    return shift_letters(text, 'a', 'A');
}

std::optional<long long> parse_integer(std::string_view text) {
    long long value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
    return value;
}

bool is_yes(std::string_view word) {
    return has_item(Strings{"true", "yes", "on"}, to_lower(word));
}

bool is_no(std::string_view word) {
    return has_item(Strings{"false", "no", "off"}, to_lower(word));
}

std::string quoted_for_sh(std::string_view text) {
    return "'" + replace_all(text, "'", "'\\''") + "'";
}

std::string counted(std::size_t count, std::string_view noun) {
    return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

std::optional<std::string> nearest(std::string_view word, const Strings& candidates) {
    std::optional<std::string> best;
    std::size_t best_distance = std::max<std::size_t>(word.size() / 3, 1) + 1;
    for (const auto& candidate : candidates) {
        const auto distance = edit_distance(to_lower(word), to_lower(candidate));
        if (distance < best_distance) {
            best = candidate;
            best_distance = distance;
        }
    }
    return best;
}

std::string suggest(std::string_view word, const Strings& candidates) {
    if (const auto match = nearest(word, candidates)) return "did you mean '" + *match + "'?";
    return candidates.empty() ? "" : "choose from " + join(candidates, ", ");
}

} // namespace megabuild
