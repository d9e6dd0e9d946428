#include "jinja/builtins.hpp"

#include "jinja/format.hpp"
#include "jinja/limits.hpp"
#include "jinja/operators.hpp"

#include <map>

namespace megabuild::jinja {
namespace {

using Text = const std::string&;
using Given = const Arguments&;
template <class Self>
using Methods = std::map<std::string_view, Value (*)(Self, Given)>;

constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
constexpr std::string_view decimal_digits = "0123456789";

Text first_text(Given given) {
    return given.required(0, "text").string();
}

std::string reversed(std::string_view text) {
    return {text.rbegin(), text.rend()};
}

std::string strip_left(std::string_view text, Given given) {
    const Value chosen = given.optional(0, "chars", Value::none());
    const auto first = text.find_first_not_of(chosen.is_none() ? white_space : chosen.string());
    return first == std::string::npos ? "" : std::string(text.substr(first));
}

std::string strip_right(std::string_view text, Given given) {
    return reversed(strip_left(reversed(text), given));
}

/// With no separator, runs of white space separate. A negative `most` allows any number of cuts.
Strings cut(std::string_view text, const std::optional<std::string>& separator, long long most) {
    if (separator && separator->empty()) throw Error("the separator is empty");
    Strings parts;
    for (;; --most) {
        if (!separator)
            text.remove_prefix(std::min(text.find_first_not_of(white_space), text.size()));
        const auto end = most == 0   ? std::string::npos
                         : separator ? text.find(*separator)
                                     : text.find_first_of(white_space);
        if (separator || !text.empty()) parts.emplace_back(text.substr(0, end));
        if (end == std::string::npos) return parts;
        limits::check_items(parts.size());
        text.remove_prefix(end + (separator ? separator->size() : 1));
    }
}

Value split_left(Text text, Given given) {
    const Value separator = given.optional(0, "sep", Value::none());
    return cut(text, separator.is_none() ? std::nullopt : std::optional(separator.string()),
               given.optional(1, "maxsplit", -1).integer());
}

Value split_right(Text text, Given given) {
    const Value separator = given.optional(0, "sep", Value::none());
    Strings parts =
        cut(reversed(text),
            separator.is_none() ? std::nullopt : std::optional(reversed(separator.string())),
            given.optional(1, "maxsplit", -1).integer());
    std::ranges::reverse(parts);
    for (auto& part : parts) std::ranges::reverse(part);
    return parts;
}

Value partition(Text text, Text separator, bool from_right) {
    if (separator.empty()) throw Error("the separator is empty");
    const auto at = from_right ? text.rfind(separator) : text.find(separator);
    if (at == std::string::npos)
        return Value::tuple({from_right ? "" : text, "", from_right ? text : ""});
    return Value::tuple({text.substr(0, at), separator, text.substr(at + separator.size())});
}

Value join_items(Text separator, const List& items) {
    std::string result;
    for (const auto& item : items) {
        result.append(&item == items.data() ? "" : separator).append(item.string());
        limits::check_text(result.size());
    }
    return result;
}

Value replace(Text text, Given given) {
    Text from = given.required(0, "old").string();
    Text to = given.required(1, "new").string();
    long long most = given.optional(2, "count", -1).integer();
    if (!from.empty()) return join_items(to, Value(cut(text, from, most)).items());
    List characters = iterate(text);
    characters.emplace_back("");
    std::string result;
    for (const auto& character : characters) {
        result.append(most == 0 ? "" : to).append(character.string());
        limits::check_text(result.size());
        if (most > 0) --most;
    }
    return result;
}

template <class Predicate>
Value any_affix(Given given, Predicate matches) {
    const Value& affix = given.required(0, "affix");
    const List choices = affix.kind() == Value::Kind::tuple ? affix.items() : List{affix};
    return std::ranges::any_of(choices,
                               [&](const Value& choice) { return matches(choice.string()); });
}

Value character_index(std::string_view text, std::size_t byte, bool required) {
    if (byte != std::string::npos)
        return static_cast<long long>(character_count(text.substr(0, byte)));
    if (required) throw Error("the text was not found in the string");
    return -1;
}

std::size_t find_from(Text text, Given given) {
    return text.find(first_text(given),
                     slice(text, 0, given.optional(1, "start", 0), 1).string().size());
}

Value count_text(Text text, Given given) {
    if (first_text(given).empty()) return length_of(text) + 1;
    return static_cast<long long>(cut(text, first_text(given), -1).size()) - 1;
}

Value title(Text text, Given) {
    std::string result = to_lower(text);
    for (std::size_t i = 0; i < result.size(); ++i)
        if (i == 0 || letters.find(result[i - 1]) == std::string::npos)
            result[i] = to_upper(result.substr(i, 1))[0];
    return result;
}

Value consists_of(Text text, std::string_view allowed) {
    return !text.empty() && text.find_first_not_of(allowed) == std::string::npos;
}

Value justify(Text text, Given given, char alignment) {
    const std::string fill = given.optional(1, "fillchar", " ").string();
    if (fill.size() != 1) throw Error("the fill must be one character");
    const long long width = given.required(0, "width").integer();
    // Centring in an odd width puts the spare fill on the left.
    if (alignment == '^' && width % 2 == 1 && width > length_of(text) && length_of(text) % 2 == 0)
        return pad(fill + text, width, '^', fill[0]);
    return pad(text, width, alignment, fill[0]);
}

const Methods<Text> string_methods = {
    {"capitalize",
     [](Text s, Given) -> Value {
         return s.empty() ? s : to_upper(s.substr(0, 1)) + to_lower(s.substr(1));
     }},
    {"casefold", [](Text s, Given) -> Value { return to_lower(s); }},
    {"center", [](Text s, Given a) { return justify(s, a, '^'); }},
    {"count", count_text},
    {"endswith",
     [](Text s, Given a) { return any_affix(a, [&](Text end) { return s.ends_with(end); }); }},
    {"find", [](Text s, Given a) { return character_index(s, find_from(s, a), false); }},
    {"format", [](Text s, Given a) -> Value { return brace_format(s, a); }},
    {"index", [](Text s, Given a) { return character_index(s, find_from(s, a), true); }},
    {"isalnum",
     [](Text s, Given) { return consists_of(s, std::string(letters).append(decimal_digits)); }},
    {"isalpha", [](Text s, Given) { return consists_of(s, letters); }},
    {"isdecimal", [](Text s, Given) { return consists_of(s, decimal_digits); }},
    {"isdigit", [](Text s, Given) { return consists_of(s, decimal_digits); }},
    {"islower", [](Text s, Given) -> Value { return s == to_lower(s) && s != to_upper(s); }},
    {"isnumeric", [](Text s, Given) { return consists_of(s, decimal_digits); }},
    {"isspace", [](Text s, Given) { return consists_of(s, white_space); }},
    {"isupper", [](Text s, Given) -> Value { return s == to_upper(s) && s != to_lower(s); }},
    {"join", [](Text s, Given a) { return join_items(s, iterate(a.required(0, "items"))); }},
    {"ljust", [](Text s, Given a) { return justify(s, a, '<'); }},
    {"lower", [](Text s, Given) -> Value { return to_lower(s); }},
    {"lstrip", [](Text s, Given a) -> Value { return strip_left(s, a); }},
    {"partition", [](Text s, Given a) { return partition(s, first_text(a), false); }},
    {"removeprefix",
     [](Text s, Given a) -> Value {
         return s.starts_with(first_text(a)) ? s.substr(first_text(a).size()) : s;
     }},
    {"removesuffix",
     [](Text s, Given a) -> Value {
         return s.ends_with(first_text(a)) ? s.substr(0, s.rfind(first_text(a))) : s;
     }},
    {"replace", replace},
    {"rfind", [](Text s, Given a) { return character_index(s, s.rfind(first_text(a)), false); }},
    {"rindex", [](Text s, Given a) { return character_index(s, s.rfind(first_text(a)), true); }},
    {"rjust", [](Text s, Given a) { return justify(s, a, '>'); }},
    {"rpartition", [](Text s, Given a) { return partition(s, first_text(a), true); }},
    {"rsplit", split_right},
    {"rstrip", [](Text s, Given a) -> Value { return strip_right(s, a); }},
    {"split", split_left},
    {"splitlines", [](Text s, Given) -> Value { return split_lines(s); }},
    {"startswith",
     [](Text s, Given a) {
         return any_affix(a, [&](Text start) { return s.starts_with(start); });
     }},
    {"strip", [](Text s, Given a) -> Value { return strip_left(strip_right(s, a), a); }},
    {"title", title},
    {"upper", [](Text s, Given) -> Value { return to_upper(s); }},
    {"zfill",
     [](Text s, Given a) -> Value { return pad(s, a.required(0, "width").integer(), '=', '0'); }},
};

List::iterator find_item(List& items, Given given) {
    const auto found = std::find(items.begin(), items.end(), given.required(0, "value"));
    if (found == items.end())
        throw Error(given.required(0, "value").repr() + " is not in the list");
    return found;
}

Value insert_items(List& items, long long index, const List& added) {
    const long long size = std::ssize(items);
    limits::check_items(items.size() + added.size());
    items.insert(items.begin() + std::clamp(index < 0 ? index + size : index, 0LL, size),
                 added.begin(), added.end());
    return Value::none();
}

Value pop_item(List& items, Given given) {
    long long index = given.optional(0, "index", -1).integer();
    if (index < 0) index += std::ssize(items);
    if (index < 0 || index >= std::ssize(items)) throw Error("the list has no such item to pop");
    Value item = items[static_cast<std::size_t>(index)];
    items.erase(items.begin() + index);
    return item;
}

Value assign_items(List& items, const Value& replacement) {
    items = replacement.items();
    return Value::none();
}

Value remove_item(List& items, Given given) {
    items.erase(find_item(items, given));
    return Value::none();
}

Value sort_items(List& items, Given given) {
    const Arguments options{{given.optional(0, "reverse", false), true}};
    return assign_items(items, apply_filter("sort", items, options, Dialect::strict));
}

const Methods<List&> list_methods = {
    {"append",
     [](List& l, Given a) { return insert_items(l, std::ssize(l), {a.required(0, "item")}); }},
    {"clear", [](List& l, Given) { return assign_items(l, List{}); }},
    {"copy", [](List& l, Given) -> Value { return l; }},
    {"count",
     [](List& l, Given a) -> Value {
         return static_cast<int>(std::count(l.begin(), l.end(), a.required(0, "item")));
     }},
    {"extend",
     [](List& l, Given a) {
         return insert_items(l, std::ssize(l), iterate(a.required(0, "items")));
     }},
    {"index",
     [](List& l, Given a) -> Value { return static_cast<int>(find_item(l, a) - l.begin()); }},
    {"insert",
     [](List& l, Given a) {
         return insert_items(l, a.required(0, "index").integer(), {a.required(1, "item")});
     }},
    {"pop", pop_item},
    {"remove", remove_item},
    {"reverse", [](List& l, Given) { return assign_items(l, List(l.rbegin(), l.rend())); }},
    {"sort", sort_items},
};

Value get_entry(const Value& dict, Given given) {
    const Value* value = dict.find(given.required(0, "key"));
    return value ? *value : given.optional(1, "default", Value::none());
}

Value entry_pairs(const Value& dict, Given) {
    List pairs;
    for (const auto& [key, value] : dict.entries()) pairs.push_back(Value::tuple({key, value}));
    return pairs;
}

Value entry_values(const Value& dict, Given) {
    List values;
    for (const auto& entry : dict.entries()) values.push_back(entry.second);
    return values;
}

Value pop_entry(const Value& dict, Given given) {
    const Value& key = given.required(0, "key");
    if (!dict.find(key) && !given.find(1, "default"))
        throw Error("the dict has no key " + key.repr());
    Value value = get_entry(dict, given);
    std::erase_if(dict.entries(), [&](const auto& entry) { return entry.first == key; });
    return value;
}

Value set_default(const Value& dict, Given given) {
    Value value = get_entry(dict, given);
    dict.put(given.required(0, "key"), value);
    return value;
}

Value set_entry(const Value& dict, Given given) {
    dict.put(given.required(0, "key"), given.required(1, "value"));
    return Value::none();
}

Value clear_entries(const Value& dict, Given) {
    dict.entries().clear();
    return Value::none();
}

Value update(const Value& dict, Given given) {
    for (const auto& source : given.positional) {
        for (const auto& pair : iterate(source.is_dict() ? entry_pairs(source, {}) : source)) {
            if (pair.items().size() != 2) throw Error("expected pairs of key and value");
            dict.put(pair.items()[0], pair.items()[1]);
        }
    }
    for (const auto& [name, value] : given.named) dict.put(name, value);
    return Value::none();
}

const Methods<const Value&> dict_methods = {
    {"__setitem__", set_entry},
    {"clear", clear_entries},
    {"copy", [](const Value& dict, Given) -> Value { return dict.entries(); }},
    {"get", get_entry},
    {"items", entry_pairs},
    {"keys", [](const Value& dict, Given) -> Value { return iterate(dict); }},
    {"pop", pop_entry},
    {"setdefault", set_default},
    {"update", update},
    {"values", entry_values},
};

template <class Self>
auto find_method(const Methods<Self>& methods, const Value& self, Text name) {
    if (const auto method = methods.find(name); method != methods.end()) return method->second;
    Strings known;
    for (const auto& method : methods) known.emplace_back(method.first);
    throw Error(std::string(self.description()) + " has no method '" + name + "'",
                suggest(name, known));
}

} // namespace

Value call_method(const Value& self, const std::string& name, const Arguments& arguments) {
    // Jinja has no len(), so recipes call the methods behind Python's operators.
    if (name == "__len__") return length_of(self);
    if (name == "__contains__") return compare("in", arguments.required(0, "item"), self);
    if (name == "__getitem__") return item_of(self, arguments.required(0, "key"));
    if (self.is_string()) return find_method(string_methods, self, name)(self.string(), arguments);
    if (self.is_dict()) return find_method(dict_methods, self, name)(self, arguments);
    if (self.kind() == Value::Kind::list ||
        (self.is_sequence() && (name == "count" || name == "index")))
        return find_method(list_methods, self, name)(self.items(), arguments);
    throw Error(std::string(self.description()) + " has no method '" + name + "'");
}

} // namespace megabuild::jinja
