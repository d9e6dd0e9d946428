#pragma once

/// Cuts a template or an expression into tokens, each with its line in the user's file.

#include "jinja/template.hpp"

namespace megabuild::jinja {

/// A word, a symbol, or the text between two tags.
struct Token {
    enum class Kind {
        text,
        variable_start,
        block_start,
        tag_end,
        name,
        number,
        string,
        symbol,
        end
    };

    Kind kind = Kind::end;
    /// A string's escapes are resolved.
    std::string text;
    int line = 0;
};

/// Both finish with an `end` token, and throw InputError.
std::vector<Token> tokenize_template(std::string_view text, const Syntax& syntax,
                                     const Position& where);
std::vector<Token> tokenize_expression(std::string_view text, const Position& where);

} // namespace megabuild::jinja
