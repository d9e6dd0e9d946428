#include "lint/text_file.hpp"

namespace megabuild::lint {
namespace {

/// Blank lines, comments and Jinja statements belong to whatever is around them.
bool has_no_level(std::string_view line) {
    const auto code = trim(code_of(line));
    return code.empty() || code.starts_with("{%") || code.starts_with("{#");
}

std::size_t indent_of(std::string_view line) {
    return line.find_first_not_of(' ');
}

/// Where a line's content starts, after the dashes of list items.
std::size_t column_of(std::string_view line) {
    return line.find_first_not_of(" -");
}

Span up_to_column(const TextFile& file, std::size_t index, std::size_t column, bool takes_items) {
    std::size_t end = index + 1;
    for (; end < file.lines.size(); ++end) {
        const std::string& line = file.lines[end];
        const bool is_item = takes_items && indent_of(line) == column && line[column] == '-';
        if (!has_no_level(line) && indent_of(line) <= column && !is_item) break;
    }
    return {index, end};
}

} // namespace

std::string_view code_of(std::string_view line) {
    return line.starts_with('#') ? "" : line.substr(0, std::min(line.find(" #"), line.find("\t#")));
}

std::string_view key_on(std::string_view line) {
    const auto content = code_of(line).substr(std::min(column_of(line), code_of(line).size()));
    const auto key = content.substr(0, content.find(':'));
    const bool is_key =
        key.size() < content.size() && key.find_first_of(" {(\"'") == std::string_view::npos;
    return is_key ? key : "";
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

Span block_at(const TextFile& file, std::size_t index) {
    return up_to_column(file, index, column_of(file.lines[index]), true);
}

Span item_at(const TextFile& file, std::size_t index) {
    while (index > 0 && !trim(file.lines[index]).starts_with('-')) --index;
    return up_to_column(file, index, indent_of(file.lines[index]), false);
}

std::vector<Span> blocks_of(const TextFile& file, std::string_view key, Span within) {
    std::vector<Span> blocks;
    for (std::size_t index = within.begin; index < within.end; ++index) {
        if (key_on(file.lines[index]) != key) continue;
        blocks.push_back(block_at(file, index));
        index = blocks.back().end - 1;
    }
    return blocks;
}

std::string code_in(const TextFile& file, Span span) {
    std::string code;
    for (std::size_t index = span.begin; index < span.end; ++index)
        code.append(code_of(file.lines[index])) += '\n';
    return code;
}

std::optional<std::size_t> line_with(const TextFile& file, std::string_view text, Span within) {
    for (std::size_t index = within.begin; index < within.end; ++index)
        if (has_text(code_of(file.lines[index]), text)) return index;
    return std::nullopt;
}

} // namespace megabuild::lint
