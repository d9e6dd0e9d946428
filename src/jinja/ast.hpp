#pragma once

/// The syntax tree that the parser makes and the interpreter walks. A tree never changes once it is
/// made, so templates share it.

#include "jinja/value.hpp"

namespace megabuild::jinja::ast {

/// A node that has a value.
struct Expression {
    /// Each comment lists the operands.
    enum class Kind {
        constant,
        name,
        list,        // items
        tuple,       // items
        dict,        // key, value, key, value...
        attribute,   // object
        item,        // container, key
        slice,       // sequence, start, stop, step
        call,        // function, arguments...
        filter,      // input, arguments...
        test,        // input, arguments...
        keyword,     // value: the argument `name=value`
        spread,      // value: the arguments `*value` or `**value`
        negation,    // operand
        sign,        // operand
        arithmetic,  // left, right
        concatenate, // left, right
        comparison,  // first, relations...
        relation,    // right side
        both,        // left, right
        either,      // left, right
        conditional, // condition, then, otherwise
    };

    Kind kind = Kind::constant;
    int line = 0;
    /// A variable, attribute, filter, test or keyword, or an operator's symbol.
    std::string name;
    std::vector<Expression> operands;
    Value constant;
    /// The levels of operands below this node.
    int height = 0;
};

/// A piece of literal text, or a tag with the blocks that it encloses.
struct Statement {
    /// Each comment lists the expressions.
    enum class Kind {
        text,
        print,   // value
        branch,  // condition
        loop,    // target, sequence, optional condition
        assign,  // target, value
        capture, // target, filters over `captured_text`
        filter,  // filters over `captured_text`
        with,    // target, value, target, value...
        macro,   // a name or a keyword for each parameter
    };

    Kind kind = Kind::text;
    int line = 0;
    /// Literal text, or a macro's name.
    std::string text;
    std::vector<Expression> expressions;
    std::vector<Statement> body, otherwise;
};

using Block = std::vector<Statement>;

/// The variable through which a block's text reaches its filters. No template can spell it.
inline constexpr const char* captured_text = "captured text";

} // namespace megabuild::jinja::ast
