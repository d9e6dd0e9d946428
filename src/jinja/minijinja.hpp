#pragma once

/// What rattler-build refuses in the Jinja of a `recipe.yaml`. It starts minijinja with nothing,
/// and adds a short list of filters and tests, which is the same from 0.63 to 0.74.

#include "jinja/ast.hpp"

namespace megabuild::jinja {

/// Why rattler-build fails on reaching this filter, test or call, whatever the values are.
/// Nothing for any other node. Its operands are not looked at.
std::optional<Error> minijinja_refusal(const ast::Expression& node);

} // namespace megabuild::jinja
