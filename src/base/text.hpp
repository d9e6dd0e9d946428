#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// Small helpers for text and lists. None depends on the locale.
namespace megabuild {

using Strings = std::vector<std::string>;

inline constexpr std::string_view white_space = " \t\n\r\f\v";

Strings split(std::string_view text, char separator);
/// Lines without their ends. A final line end starts no further line.
Strings split_lines(std::string_view text);
/// The runs of text between white space.
Strings split_words(std::string_view text);
std::string join(const Strings& parts, std::string_view separator);
std::string_view trim(std::string_view text);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
/// Changes ASCII letters only, whatever the locale.
std::string to_lower(std::string_view text);
std::string to_upper(std::string_view text);
/// The whole text as a decimal integer.
std::optional<long long> parse_integer(std::string_view text);
/// Whether a setting's word means true, as YAML 1.1 has it.
bool is_yes(std::string_view word);
/// Whether a setting's word means false, as YAML 1.1 has it.
bool is_no(std::string_view word);
/// One word for sh, whatever the text.
std::string quoted_for_sh(std::string_view text);
/// "1 job", "2 jobs".
std::string counted(std::size_t count, std::string_view noun);

/// The candidate that `word` is most likely a misspelling of.
std::optional<std::string> nearest(std::string_view word, const Strings& candidates);
/// A hint for an unknown word: the nearest candidate, or else all of them.
std::string suggest(std::string_view word, const Strings& candidates);

/// An ASCII letter, a digit or `_`.
inline bool is_word_letter(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           (letter >= '0' && letter <= '9') || letter == '_';
}

inline bool has_text(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

template <class Range, class Item>
bool has_item(const Range& range, const Item& item) {
    return std::find(range.begin(), range.end(), item) != range.end();
}

inline void add_once(Strings& list, const std::string& item) {
    if (!has_item(list, item)) list.push_back(item);
}

} // namespace megabuild
