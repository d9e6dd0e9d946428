#pragma once

/// Text to a syntax tree, by the grammar of the given dialect. Nothing is evaluated here.

#include "jinja/ast.hpp"
#include "jinja/template.hpp"

namespace megabuild::jinja {

/// Both throw InputError.
ast::Expression parse_expression(std::string_view text, Dialect dialect, const Position& where);
ast::Block parse_template(std::string_view text, const Syntax& syntax, const Position& where);

} // namespace megabuild::jinja
