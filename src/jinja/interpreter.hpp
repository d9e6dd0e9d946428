#pragma once

/// Evaluates a syntax tree. It reads nothing but its scope, and stays within `limits`.

#include "jinja/ast.hpp"
#include "jinja/template.hpp"

namespace megabuild::jinja {

/// Both throw InputError, naming `file`.
Value interpret(const ast::Expression& expression, const Scope& scope, Dialect dialect,
                const std::string& file);
Rendering interpret(const ast::Block& block, const Scope& scope, Dialect dialect,
                    const std::string& file);

} // namespace megabuild::jinja
