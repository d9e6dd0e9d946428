#pragma once

#include "jinja/value.hpp"

#include <compare>

/// Python's operations on values. Each throws Error where Python raises.
namespace megabuild::jinja {

/// `symbol` is one of `+ - * / // % **`.
Value calculate(std::string_view symbol, const Value& left, const Value& right);
/// Python's `<` and `>`, which need values of like kinds.
std::partial_ordering order(const Value& left, const Value& right);
/// `symbol` is one of `== != < <= > >= in`.
bool compare(std::string_view symbol, const Value& left, const Value& right);

/// `container[key]`, or undefined if there is no such item.
Value item_of(const Value& container, const Value& key);
/// `sequence[start:stop:step]`, with none for a part left out.
Value slice(const Value& sequence, const Value& start, const Value& stop, const Value& step);
/// What a `for` loop over the value visits.
List iterate(const Value& value);
/// Python's `len`, which counts characters and not bytes.
long long length_of(const Value& value);
std::size_t character_count(std::string_view utf8);

/// Python's `int` and `float`, or nothing if the value has no such reading.
std::optional<long long> to_integer(const Value& value);
std::optional<double> to_real(const Value& value);

} // namespace megabuild::jinja
