#include "jinja/value.hpp"

#include "jinja/format.hpp"
#include "jinja/limits.hpp"

#include <iterator>

namespace megabuild::jinja {
namespace {

/// Frees nested containers in a loop: a template can nest them deeper than the stack would bear.
void release_list(List* items) {
    thread_local List* pending = nullptr;
    const std::unique_ptr<List> owned(items);
    if (pending) {
        std::ranges::move(*items, std::back_inserter(*pending));
        return;
    }
    pending = items;
    while (!items->empty()) {
        const Value last = std::move(items->back());
        items->pop_back();
    }
    pending = nullptr;
}

void release_dict(Dict* entries) {
    const std::unique_ptr<Dict> owned(entries);
    auto contents = std::make_unique<List>();
    for (auto& [key, value] : *entries) {
        contents->push_back(std::move(key));
        contents->push_back(std::move(value));
    }
    release_list(contents.release());
}

class FunctionObject : public Object {
public:
    explicit FunctionObject(Function body) : body_(std::move(body)) {}

    Value call(const Arguments& arguments) override { return body_(arguments); }
    std::string text() const override { return "<function>"; }

private:
    Function body_;
};

[[noreturn]] void wrong_kind(const Value& value, std::string_view wanted) {
    if (const auto name = value.undefined_name(); !name.empty())
        throw Error("'" + name + "' is undefined");
    throw Error("expected " + std::string(wanted) + ", not " + std::string(value.description()));
}

} // namespace

Value::Value(std::string text)
    : kind_(Kind::string), data_(std::make_shared<const std::string>(std::move(text))) {}

Value::Value(List items)
    : kind_(Kind::list), data_(std::shared_ptr<List>(new List(std::move(items)), release_list)) {}

Value::Value(const Strings& items) : Value(List(items.begin(), items.end())) {}

Value::Value(Dict entries)
    : kind_(Kind::dict), data_(std::shared_ptr<Dict>(new Dict(std::move(entries)), release_dict)) {}

Value Value::none() {
    Value value;
    value.kind_ = Kind::none;
    return value;
}

Value Value::undefined(std::string name) {
    Value value(std::move(name));
    value.kind_ = Kind::undefined;
    return value;
}

Value Value::tuple(List items) {
    Value value(std::move(items));
    value.kind_ = Kind::tuple;
    return value;
}

Value Value::function(Function body) {
    return std::shared_ptr<Object>(std::make_shared<FunctionObject>(std::move(body)));
}

long long Value::integer() const {
    if (!is_integer() && !is_boolean()) wrong_kind(*this, "an integer");
    return std::get<long long>(data_);
}

double Value::real() const {
    if (!is_number()) wrong_kind(*this, "a number");
    return is_real() ? std::get<double>(data_) : static_cast<double>(integer());
}

const std::string& Value::string() const {
    if (!is_string()) wrong_kind(*this, "a string");
    return *std::get<std::shared_ptr<const std::string>>(data_);
}

List& Value::items() const {
    if (!is_sequence()) wrong_kind(*this, "a list");
    return *std::get<std::shared_ptr<List>>(data_);
}

Dict& Value::entries() const {
    if (!is_dict()) wrong_kind(*this, "a dict");
    return *std::get<std::shared_ptr<Dict>>(data_);
}

Object& Value::object() const {
    if (!is_object()) wrong_kind(*this, "a function");
    return *std::get<std::shared_ptr<Object>>(data_);
}

Value* Value::find(const Value& key) const {
    for (auto& entry : entries())
        if (entry.first == key) return &entry.second;
    return nullptr;
}

void Value::put(Value key, Value value) const {
    if (key.kind() == Kind::list || key.is_dict())
        throw Error(std::string(key.description()) + " cannot be a key");
    if (Value* existing = find(key))
        *existing = std::move(value);
    else
        entries().emplace_back(std::move(key), std::move(value));
}

bool Value::truthy() const {
    if (is_number()) return real() != 0;
    if (is_string()) return !string().empty();
    if (is_sequence()) return !items().empty();
    if (is_dict()) return !entries().empty();
    return is_object() && object().truthy();
}

std::string Value::text() const {
    return is_string() ? string() : repr();
}

std::string Value::repr() const {
    return represent(*this, Spelling::python);
}

std::string_view Value::description() const {
    switch (kind_) {
    case Kind::undefined: return "an undefined value";
    case Kind::none: return "none";
    case Kind::boolean: return "a boolean";
    case Kind::integer: return "an integer";
    case Kind::real: return "a float";
    case Kind::string: return "a string";
    case Kind::list: return "a list";
    case Kind::tuple: return "a tuple";
    case Kind::dict: return "a dict";
    case Kind::object: break;
    }
    return "an object";
}

std::string Value::undefined_name() const {
    const auto* name = std::get_if<std::shared_ptr<const std::string>>(&data_);
    return is_undefined() && name ? **name : "";
}

bool Value::operator==(const Value& other) const {
    limits::spend();
    if (is_number() && other.is_number())
        return is_real() || other.is_real() ? real() == other.real() : integer() == other.integer();
    if (kind_ != other.kind_) return false;
    if (is_string()) return string() == other.string();
    if (is_object()) return &object() == &other.object();

    const limits::Descent descent;
    if (is_sequence()) return items() == other.items();
    if (!is_dict()) return true;
    return entries().size() == other.entries().size() &&
           std::ranges::all_of(entries(), [&](const auto& entry) {
               const Value* counterpart = other.find(entry.first);
               return counterpart && *counterpart == entry.second;
           });
}

const Value* Arguments::find(std::size_t index, std::string_view name) const {
    if (index < positional.size()) return &positional[index];
    for (const auto& [given, value] : named)
        if (given == name) return &value;
    return nullptr;
}

const Value& Arguments::required(std::size_t index, std::string_view name) const {
    if (const Value* value = find(index, name)) return *value;
    throw Error("the argument '" + std::string(name) + "' is missing");
}

Value Arguments::optional(std::size_t index, std::string_view name, const Value& fallback) const {
    const Value* value = find(index, name);
    return value ? *value : fallback;
}

Value Object::attribute(const std::string& name) {
    return Value::undefined(name);
}

Value Object::item(const Value& key) {
    return attribute(key.text());
}

Value Object::call(const Arguments&) {
    throw Error("this object cannot be called");
}

} // namespace megabuild::jinja
