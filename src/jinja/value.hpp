#pragma once

/// The values that templates compute with. They behave as Python's do, since recipes are written
/// for Jinja2.

#include "base/text.hpp"

#include <concepts>
#include <functional>
#include <memory>
#include <stdexcept>
#include <variant>

namespace megabuild::jinja {

class Value;
class Object;
struct Arguments;

using List = std::vector<Value>;
/// Entries in the order of insertion, as in Python.
using Dict = std::vector<std::pair<Value, Value>>;
using Function = std::function<Value(const Arguments&)>;

/// A failed operation or host function. The evaluator adds the position and throws an InputError.
class Error : public std::runtime_error {
public:
    explicit Error(const std::string& cause, std::string advice = {})
        : std::runtime_error(cause), hint(std::move(advice)) {}

    std::string hint;
};

/// A value as Python has it. Copies are cheap, and copies of a list or dict share its items.
class Value {
public:
    enum class Kind { undefined, none, boolean, integer, real, string, list, tuple, dict, object };

    /// Undefined.
    Value() = default;
    template <std::same_as<bool> Boolean>
    Value(Boolean truth) : kind_(Kind::boolean), data_(truth ? 1LL : 0LL) {}
    Value(int number) : Value(static_cast<long long>(number)) {}
    Value(long long number) : kind_(Kind::integer), data_(number) {}
    Value(double number) : kind_(Kind::real), data_(number) {}
    Value(std::string text);
    Value(std::string_view text) : Value(std::string(text)) {}
    Value(const char* text) : Value(std::string(text)) {}
    Value(List items);
    Value(const Strings& items);
    Value(Dict entries);
    Value(std::shared_ptr<Object> object) : kind_(Kind::object), data_(std::move(object)) {}

    static Value none();
    /// `name` is what was looked for, for messages.
    static Value undefined(std::string name);
    static Value tuple(List items);
    static Value function(Function body);

    Kind kind() const { return kind_; }
    bool is_undefined() const { return kind_ == Kind::undefined; }
    bool is_none() const { return kind_ == Kind::none; }
    bool is_boolean() const { return kind_ == Kind::boolean; }
    bool is_integer() const { return kind_ == Kind::integer; }
    bool is_real() const { return kind_ == Kind::real; }
    bool is_number() const { return is_boolean() || is_integer() || is_real(); }
    bool is_string() const { return kind_ == Kind::string; }
    /// A list or a tuple.
    bool is_sequence() const { return kind_ == Kind::list || kind_ == Kind::tuple; }
    bool is_dict() const { return kind_ == Kind::dict; }
    bool is_object() const { return kind_ == Kind::object; }

    /// Each throws Error for a value of another kind. Booleans count as integers, and integers as
    /// reals.
    long long integer() const;
    double real() const;
    const std::string& string() const;
    List& items() const;
    Dict& entries() const;
    Object& object() const;

    /// A dict's value for a key, or null.
    Value* find(const Value& key) const;
    /// Adds or replaces a dict's entry.
    void put(Value key, Value value) const;

    bool truthy() const;
    /// Python's `str`. Undefined is empty.
    std::string text() const;
    /// Python's `repr`.
    std::string repr() const;
    /// "a string", "a list" and so on.
    std::string_view description() const;
    /// What an undefined value stands for.
    std::string undefined_name() const;

    /// Python's `==`.
    bool operator==(const Value& other) const;

private:
    Kind kind_ = Kind::undefined;
    std::variant<long long, double, std::shared_ptr<const std::string>, std::shared_ptr<List>,
                 std::shared_ptr<Dict>, std::shared_ptr<Object>>
        data_;
};

/// What a call was given.
struct Arguments {
    List positional;
    std::vector<std::pair<std::string, Value>> named;

    /// The parameter at this position or of this name, or null.
    const Value* find(std::size_t index, std::string_view name) const;
    /// Throws Error if the parameter is missing.
    const Value& required(std::size_t index, std::string_view name) const;
    Value optional(std::size_t index, std::string_view name, const Value& fallback) const;
};

/// A value with behaviour of the host's, such as `os` or `env`. A method is an attribute that is a
/// function.
class Object {
public:
    virtual ~Object() = default;

    /// Undefined if there is no such attribute.
    virtual Value attribute(const std::string& name);
    /// `object[key]`. The default is the attribute of that name.
    virtual Value item(const Value& key);
    /// The default throws Error.
    virtual Value call(const Arguments& arguments);
    virtual std::string text() const { return "<object>"; }
    virtual bool truthy() { return true; }
    /// A placeholder stands for a value that is not known yet. Whatever is computed from it is the
    /// placeholder again, and a loop over it runs once.
    virtual bool is_placeholder() const { return false; }
};

} // namespace megabuild::jinja
