#pragma once

/// conda-build's `# [selector]` comments, which drop lines before Jinja or YAML sees them. Lines
/// keep their numbers.

#include "jinja/template.hpp"

namespace megabuild::jinja {

/// What becomes of a line such as `python: [3.12, 3.13]`, whose list conda-build takes for a
/// selector. Either way it draws a warning.
enum class FinalLists { dropped, kept };

/// A text whose lines may end in `# [selector]`, parsed once and applied many times.
class SelectedText {
public:
    /// Throws InputError for a selector that does not parse.
    SelectedText(std::string_view text, const std::string& file,
                 FinalLists final_lists = FinalLists::dropped);

    /// Each distinct selector, with the position of its first line.
    std::vector<Expression> expressions() const;

    /// The truth of each distinct selector. Scopes that agree on this give the same text.
    std::vector<bool> evaluate(const Scope& scope) const;
    /// The text without selectors. Dropped lines and comment lines become empty, so line numbers
    /// hold.
    std::string apply(const std::vector<bool>& truths) const;

private:
    struct Selector {
        std::string text;
        Expression expression;
    };
    struct Line {
        std::string text;
        std::optional<std::size_t> selector;
    };

    std::vector<Line> lines_;
    std::vector<Selector> selectors_;
};

/// A line cut at its selector.
struct SelectorLine {
    std::string_view content, selector;
};

/// Nothing if the line has no selector.
std::optional<SelectorLine> split_selector(std::string_view line);

} // namespace megabuild::jinja
