#pragma once

#include "jinja/template.hpp"

/// What templates can use without the host's help. Each throws Error for an unknown name or a bad
/// argument.
namespace megabuild::jinja {

/// A method of Python's strings, lists or dicts.
Value call_method(const Value& self, const std::string& name, const Arguments& arguments);
/// `input | name(arguments)`
Value apply_filter(const std::string& name, const Value& input, const Arguments& arguments,
                   Dialect dialect);
/// `input is name(arguments)`
bool apply_test(const std::string& name, const Value& input, const Arguments& arguments);
/// A function such as `range`, or nothing.
std::optional<Value> find_builtin(const std::string& name, Dialect dialect);

/// A value as `{{ }}` writes it.
std::string display(const Value& value, Dialect dialect);

} // namespace megabuild::jinja
