#pragma once

#include "base/error.hpp"
#include "base/text.hpp"
#include "recipe/outline.hpp"

#include <map>

/// The lines of a file as the user wrote them. Which of them belong together is the parser's to
/// say, in a `recipe::Outline`.
namespace megabuild::lint {

using recipe::LineNumbers;

/// A recipe, a variant file or a script.
struct TextFile {
    /// Its name in messages.
    std::string path;
    Strings lines;

    /// The position of `lines[index]`.
    Position at(std::size_t index) const { return {path, static_cast<int>(index) + 1}; }
    /// The number of every line.
    LineNumbers all() const;
    /// The line with that number, without its comment. Empty if there is none.
    std::string_view code_on(int number) const;
    /// Those lines without their comments.
    std::string code_on(const LineNumbers& numbers) const;
    /// The first of those lines whose code holds the text.
    std::optional<Position> find(std::string_view text, const LineNumbers& numbers) const;
};

/// A line without its comment.
std::string_view code_of(std::string_view line);
/// Whether `word` stands in the text with no letter, digit or underscore beside it.
bool has_word(std::string_view text, std::string_view word);

/// The keys that a variant file sets on any platform, each with its first line. Its reader cannot
/// tell, since a file with selectors is YAML only once a platform is chosen.
std::map<std::string, Position> variant_keys_in(const TextFile& file);

} // namespace megabuild::lint
