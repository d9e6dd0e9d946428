#include "jinja/builtins.hpp"

#include "jinja/format.hpp"
#include "jinja/limits.hpp"
#include "jinja/operators.hpp"

#include <map>

namespace megabuild::jinja {
namespace {

using Input = const Value&;
using Given = const Arguments&;

const Value& other(Given given) {
    return given.required(0, "other");
}

bool is_iterable(Input value, Given) {
    return value.is_string() || value.is_sequence() || value.is_dict() || value.is_undefined();
}

const std::map<std::string_view, std::string_view> comparison_tests = {
    {"==", "=="}, {"eq", "=="}, {"equalto", "=="}, {"!=", "!="},
    {"ne", "!="}, {"<", "<"},   {"lt", "<"},       {"lessthan", "<"},
    {"<=", "<="}, {"le", "<="}, {">", ">"},        {"greaterthan", ">"},
    {"gt", ">"},  {">=", ">="}, {"ge", ">="},      {"in", "in"},
};

const std::map<std::string_view, bool (*)(Input, Given)> tests = {
    {"boolean", [](Input v, Given) { return v.is_boolean(); }},
    {"callable", [](Input v, Given) { return v.is_object(); }},
    {"defined", [](Input v, Given) { return !v.is_undefined(); }},
    {"divisibleby", [](Input v, Given a) { return calculate("%", v, other(a)) == Value(0); }},
    {"endingwith", [](Input v, Given a) { return v.text().ends_with(other(a).text()); }},
    {"even", [](Input v, Given) { return calculate("%", v, 2) == Value(0); }},
    {"false", [](Input v, Given) { return v.is_boolean() && !v.truthy(); }},
    {"float", [](Input v, Given) { return v.is_real(); }},
    {"int", [](Input v, Given) { return v.is_integer(); }},
    {"integer", [](Input v, Given) { return v.is_integer(); }},
    {"iterable", is_iterable},
    {"lower", [](Input v, Given) { return call_method(v.text(), "islower", {}).truthy(); }},
    {"mapping", [](Input v, Given) { return v.is_dict(); }},
    {"none", [](Input v, Given) { return v.is_none(); }},
    {"number", [](Input v, Given) { return v.is_number(); }},
    {"odd", [](Input v, Given) { return calculate("%", v, 2) == Value(1); }},
    {"sameas", [](Input v, Given a) { return v.kind() == other(a).kind() && v == other(a); }},
    {"sequence", is_iterable},
    {"startingwith", [](Input v, Given a) { return v.text().starts_with(other(a).text()); }},
    {"string", [](Input v, Given) { return v.is_string(); }},
    {"true", [](Input v, Given) { return v.is_boolean() && v.truthy(); }},
    {"undefined", [](Input v, Given) { return v.is_undefined(); }},
    {"upper", [](Input v, Given) { return call_method(v.text(), "isupper", {}).truthy(); }},
};

Value range(Given given) {
    const bool has_start = given.positional.size() > 1;
    const long long stop = given.required(has_start ? 1 : 0, "stop").integer();
    const long long step = given.optional(2, "step", 1).integer();
    if (step == 0) throw Error("the step of a range cannot be zero");
    List numbers;
    for (Value next = has_start ? given.positional[0].integer() : 0LL;
         step > 0 ? next.integer() < stop : next.integer() > stop;
         next = calculate("+", next, step)) {
        numbers.push_back(next);
        limits::check_items(numbers.size());
    }
    return numbers;
}

Value make_dict(Given given) {
    Value dict = Dict{};
    call_method(dict, "update", given);
    return dict;
}

template <class Number>
Value converted(const std::optional<Number>& number, Given given) {
    if (!number) throw Error("cannot read " + given.required(0, "value").repr() + " as a number");
    return *number;
}

using Functions = std::map<std::string_view, Value (*)(Given)>;

const Functions jinja_functions = {{"dict", make_dict}, {"namespace", make_dict}, {"range", range}};

const Functions python_functions = {
    {"dict", make_dict},
    {"float", [](Given a) { return converted(to_real(a.required(0, "value")), a); }},
    {"int", [](Given a) { return converted(to_integer(a.required(0, "value")), a); }},
    {"len", [](Given a) -> Value { return length_of(a.required(0, "value")); }},
    {"list", [](Given a) -> Value { return iterate(a.optional(0, "items", {})); }},
    {"str", [](Given a) -> Value { return a.optional(0, "value", {}).text(); }},
    {"tuple", [](Given a) { return Value::tuple(iterate(a.optional(0, "items", {}))); }},
};

} // namespace

bool apply_test(const std::string& name, const Value& input, const Arguments& arguments) {
    if (const auto test = tests.find(name); test != tests.end())
        return test->second(input, arguments);
    if (const auto test = comparison_tests.find(name); test != comparison_tests.end())
        return compare(test->second, input, other(arguments));
    Strings known;
    for (const auto& test : tests) known.emplace_back(test.first);
    throw Error("unknown test '" + name + "'", suggest(name, known));
}

std::optional<Value> find_builtin(const std::string& name, Dialect dialect) {
    if (dialect == Dialect::recipe_yaml) return std::nullopt;
    const Functions& functions = dialect == Dialect::selector ? python_functions : jinja_functions;
    const auto function = functions.find(name);
    if (function == functions.end()) return std::nullopt;
    return Value::function(function->second);
}

std::string display(const Value& value, Dialect dialect) {
    return dialect == Dialect::recipe_yaml && !value.is_string()
               ? represent(value, Spelling::minijinja)
               : value.text();
}

} // namespace megabuild::jinja
