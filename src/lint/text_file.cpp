#include "lint/text_file.hpp"

#include <numeric>
#include <utility>

namespace megabuild::lint {

LineNumbers TextFile::all() const {
    LineNumbers numbers(lines.size());
    std::iota(numbers.begin(), numbers.end(), 1);
    return numbers;
}

std::string_view TextFile::code_on(int number) const {
    if (number < 1 || std::cmp_greater(number, lines.size())) return {};
    return code_of(lines[static_cast<std::size_t>(number - 1)]);
}

std::string TextFile::code_on(const LineNumbers& numbers) const {
    std::string code;
    for (const int number : numbers) code.append(code_on(number)) += '\n';
    return code;
}

std::optional<Position> TextFile::find(std::string_view text, const LineNumbers& numbers) const {
    for (const int number : numbers)
        if (has_text(code_on(number), text)) return Position{path, number};
    return std::nullopt;
}

std::string_view code_of(std::string_view line) {
    return line.starts_with('#') ? "" : line.substr(0, std::min(line.find(" #"), line.find("\t#")));
}

bool has_word(std::string_view text, std::string_view word) {
    for (auto at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        if ((at == 0 || !is_word_letter(text[at - 1])) &&
            (end == text.size() || !is_word_letter(text[end])))
            return true;
    }
    return false;
}

std::map<std::string, Position> variant_keys_in(const TextFile& file) {
    std::map<std::string, Position> keys;
    for (const int number : file.all()) {
        const std::string_view code = file.code_on(number);
        const auto end = code.find_first_of(": {(\"'");
        if (end != std::string_view::npos && end > 0 && code[end] == ':')
            keys.try_emplace(std::string(code.substr(0, end)), Position{file.path, number});
    }
    return keys;
}

} // namespace megabuild::lint
