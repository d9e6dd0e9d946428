#pragma once

/// Values as text, in the spellings of Python, minijinja and JSON. Each function throws Error for a
/// pattern that Python refuses.

#include "jinja/value.hpp"

namespace megabuild::jinja {

/// `[True, None, 'a']`, `[true, none, "a"]` or `[true, null, "a"]`.
enum class Spelling { python, minijinja, json };

/// A value as it is written inside a list.
std::string represent(const Value& value, Spelling spelling);
/// Python's `pattern % values`.
std::string percent_format(std::string_view pattern, const Value& values);
/// Python's `pattern.format(...)`.
std::string brace_format(std::string_view pattern, const Arguments& arguments);
/// Fills to `width` characters. `alignment` is `<`, `>`, `^`, or `=` for after the sign.
std::string pad(std::string text, long long width, char alignment, char fill);

} // namespace megabuild::jinja
