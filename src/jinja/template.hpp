#pragma once

/// The way into this folder: expressions and templates that are parsed once and evaluated many
/// times. Every error names a file and a line.

#include "base/error.hpp"
#include "jinja/scope.hpp"

namespace megabuild::jinja {

/// The languages that share this parser and evaluator.
enum class Dialect {
    /// Python's expressions. An unknown name is False.
    selector,
    /// Jinja2 as in `meta.yaml`. An undefined name is empty text, and survives indexing, calls and
    /// arithmetic.
    meta_yaml,
    /// minijinja as in `recipe.yaml`. Using an undefined name is an error, and `true` prints in
    /// lower case.
    recipe_yaml,
    /// Jinja2, in which using an undefined name is an error.
    strict,
};

/// A dialect, and the marks around its tags.
struct Syntax {
    Dialect dialect = Dialect::strict;
    std::string variable_start = "{{", variable_end = "}}";
    std::string block_start = "{%", block_end = "%}";
    std::string comment_start = "{#", comment_end = "#}";
    /// Jinja2's `trim_blocks` and `lstrip_blocks`: a line that holds only a tag leaves nothing
    /// behind.
    bool trim_blocks = false;

    static Syntax meta_yaml();
    /// With `${{ }}`.
    static Syntax recipe_yaml();
};

namespace ast {
struct Expression;
struct Statement;
} // namespace ast

/// An expression, parsed once. Parsing and evaluating throw InputError.
class Expression {
public:
    /// `where` is the place at which the text starts.
    Expression(std::string_view text, Dialect dialect, Position where);

    /// The result may be undefined, as that of `1 if false` is. Only in `meta_yaml` does an unknown
    /// name give that too.
    Value evaluate(const Scope& scope) const;
    /// Every variable and function that it names, in any branch.
    Names names() const;
    const Position& position() const { return position_; }

private:
    std::shared_ptr<const ast::Expression> root_;
    Dialect dialect_;
    Position position_;
};

/// A rendered template, and the template's line that each of its lines came from.
struct Rendering {
    std::string text;
    std::vector<int> source_lines;

    /// Both count from 1. Lines past the end map to the last one.
    int source_line(int rendered_line) const;
};

/// A part of a template that fails when it is reached.
struct Refusal {
    InputError error;
    /// It stands in no branch or loop, so every rendering reaches it.
    bool is_certain = false;
};

/// A template, parsed once. Parsing and rendering throw InputError.
class Template {
public:
    Template(std::string_view text, const Syntax& syntax, Position where);

    /// A final line end is kept.
    std::string render(const Scope& scope) const;
    Rendering render_with_lines(const Scope& scope) const;
    /// The value itself if the template is one `{{ }}` and nothing else, otherwise the rendered
    /// text.
    Value evaluate(const Scope& scope) const;
    /// Every variable and function that it names, in any branch, whether or not the template sets
    /// it.
    Names names() const;
    /// For a template that only rattler-build will render: the first filter, test or method in it,
    /// in any branch, that rattler-build lacks.
    std::optional<Refusal> minijinja_refusal() const;

private:
    std::shared_ptr<const std::vector<ast::Statement>> body_;
    Dialect dialect_;
    Position position_;
};

} // namespace megabuild::jinja
