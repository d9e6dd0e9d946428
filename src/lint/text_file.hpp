#pragma once

#include "base/error.hpp"
#include "base/text.hpp"

/// A `meta.yaml` is no YAML until it is rendered, so these find their way through a file by its
/// indentation.
namespace megabuild::lint {

struct TextFile {
    std::string path;
    Strings lines;

    Position at(std::size_t index) const { return {path, static_cast<int>(index) + 1}; }
};

/// Indices of lines, from `begin` and up to `end`.
struct Span {
    std::size_t begin = 0, end = 0;
};

/// A line without its comment.
std::string_view code_of(std::string_view line);
/// The key that a line starts, also as the first of a list item. Empty if there is none.
std::string_view key_on(std::string_view line);
/// Whether `word` stands in the text with no letter, digit or underscore beside it.
bool has_word(std::string_view text, std::string_view word);

/// A key's line with all that belongs to it.
Span block_at(const TextFile& file, std::size_t index);
/// The list item that holds a line.
Span item_at(const TextFile& file, std::size_t index);
/// The blocks of a key, at any depth.
std::vector<Span> blocks_of(const TextFile& file, std::string_view key, Span within);
/// Its lines without comments.
std::string code_in(const TextFile& file, Span span);
/// The first line whose code holds the text.
std::optional<std::size_t> line_with(const TextFile& file, std::string_view text, Span within);

inline Span whole(const TextFile& file) {
    return {0, file.lines.size()};
}

} // namespace megabuild::lint
