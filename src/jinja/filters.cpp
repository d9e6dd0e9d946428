#include "jinja/builtins.hpp"

#include "jinja/format.hpp"
#include "jinja/limits.hpp"
#include "jinja/operators.hpp"

#include <cctype>
#include <charconv>
#include <cmath>
#include <map>

namespace megabuild::jinja {
namespace {

/// One use of a filter.
struct Use {
    const std::string& name;
    const Value& input;
    const Arguments& arguments;
    Dialect dialect;

    std::string text() const { return display(input, dialect); }
    bool minijinja() const { return dialect == Dialect::recipe_yaml; }
    Value option(std::size_t index, std::string_view option_name,
                 const Value& fallback = Value::none()) const {
        return arguments.optional(index, option_name, fallback);
    }
    /// The arguments from `first` on, to hand to another filter or a test.
    Arguments rest(std::size_t first) const {
        const auto& all = arguments.positional;
        return {
            List(all.begin() + static_cast<std::ptrdiff_t>(std::min(first, all.size())), all.end()),
            arguments.named};
    }
};

using Filters = std::map<std::string_view, Value (*)(const Use&)>;

/// Follows a path such as `source.0.url`. None stands for the item itself.
Value follow(Value item, const Value& path) {
    if (path.is_none()) return item;
    for (const auto& step : split(path.text(), '.')) {
        const auto index = parse_integer(step);
        item = item_of(item, index ? Value(*index) : Value(step));
    }
    return item;
}

/// What items are compared by. `first_option` is the position of `case_sensitive`, which
/// `attribute` follows.
Value sort_key(const Use& use, const Value& item, std::size_t first_option) {
    const Value key = follow(item, use.option(first_option + 1, "attribute"));
    const bool exact =
        use.option(first_option, "case_sensitive", use.minijinja() && use.name.starts_with('m'))
            .truthy();
    limits::spend_on(key);
    return key.is_string() && !exact ? to_lower(key.string()) : key;
}

Value sort_by(const List& items, bool descending,
              const std::function<Value(const Value&)>& key_of) {
    const auto before = [&](const Value& a, const Value& b) {
        return descending ? order(b, a) < 0 : order(a, b) < 0;
    };
    std::multimap<Value, Value, decltype(before)> sorted(before);
    for (const auto& item : items) sorted.emplace(key_of(item), item);
    List result;
    for (const auto& entry : sorted) result.push_back(entry.second);
    return result;
}

Value sort(const Use& use) {
    return sort_by(iterate(use.input), use.option(0, "reverse").truthy(),
                   [&](const Value& item) { return sort_key(use, item, 1); });
}

Value sort_dict(const Use& use) {
    const std::size_t part = use.option(1, "by", "key") == Value("value") ? 1 : 0;
    const bool exact = use.option(0, "case_sensitive").truthy();
    return sort_by(call_method(use.input, "items", {}).items(), use.option(2, "reverse").truthy(),
                   [&](const Value& pair) {
                       const Value& key = pair.items()[part];
                       return key.is_string() && !exact ? to_lower(key.string()) : key;
                   });
}

Value extreme(const Use& use) {
    const Value sorted = sort_by(iterate(use.input), use.name == "max",
                                 [&](const Value& item) { return sort_key(use, item, 0); });
    return item_of(sorted, 0);
}

Value unique(const Use& use) {
    List seen, kept;
    for (const auto& item : iterate(use.input)) {
        Value key = sort_key(use, item, 0);
        if (has_item(seen, key)) continue;
        seen.push_back(std::move(key));
        kept.push_back(item);
    }
    return kept;
}

Value fall_back(const Use& use) {
    const bool missing =
        use.input.is_undefined() || (use.option(1, "boolean").truthy() && !use.input.truthy());
    return missing ? use.option(0, "default_value", "") : use.input;
}

Value join_items(const Use& use) {
    List parts;
    for (const auto& item : iterate(use.input)) {
        parts.emplace_back(display(follow(item, use.option(1, "attribute")), use.dialect));
        limits::spend_on(parts.back());
    }
    return call_method(use.option(0, "d", "").text(), "join", {{Value(std::move(parts))}});
}

Value to_int(const Use& use) {
    if (const long long base = use.option(1, "base", 10).integer();
        base != 10 && use.input.is_string()) {
        if (base < 2 || base > 36) throw Error("the base must be from 2 to 36");
        std::string_view digits = trim(use.input.string());
        if (base == 16 && digits.starts_with("0x")) digits.remove_prefix(2);
        int number = 0;
        const auto [end, error] =
            std::from_chars(digits.data(), digits.data() + digits.size(), number, int(base));
        if (error == std::errc() && end == digits.data() + digits.size()) return number;
    }
    if (const auto number = to_integer(use.input)) return *number;
    if (const auto real = to_real(use.input)) {
        if (const auto number = to_integer(*real)) return *number;
    }
    if (use.minijinja() && !use.input.is_none())
        throw Error("cannot read " + use.input.repr() + " as an integer");
    return use.option(0, "default", 0);
}

Value to_float(const Use& use) {
    const auto number = to_real(use.input);
    return number ? *number : use.option(0, "default", 0.0);
}

Value round_number(const Use& use) {
    const long long places = use.option(0, "precision", 0).integer();
    const std::string method = use.option(1, "method", "common").string();
    const double scale = std::pow(10.0, static_cast<double>(places)),
                 scaled = use.input.real() * scale;
    if (method == "ceil" || method == "floor")
        return (method == "ceil" ? std::ceil(scaled) : std::floor(scaled)) / scale + 0.0;
    if (method != "common") throw Error("the method must be common, ceil or floor");
    if (places < 0) return std::nearbyint(scaled) / scale;
    if (!use.input.is_real()) return use.input.integer();
    // Decimal printing rounds the exact value, where scaling could move it across a half.
    return to_real(percent_format("%." + std::to_string(places) + "f", use.input)).value_or(0);
}

Value indent(const Use& use) {
    const Value width = use.option(0, "width", 4);
    const std::string margin = (width.is_string() ? width : calculate("*", " ", width)).string();
    const bool blank_too = use.option(2, "blank").truthy();
    const Strings lines = split(use.input.string(), '\n');
    std::string result = (use.option(1, "first").truthy() ? margin : "") + lines[0];
    for (std::size_t i = 1; i < lines.size(); ++i) {
        result.append("\n").append(blank_too || !lines[i].empty() ? margin : "").append(lines[i]);
        limits::check_text(result.size());
    }
    return result;
}

Value title(const Use& use) {
    std::string result = to_lower(use.text());
    for (std::size_t i = 0; i < result.size(); ++i)
        if (i == 0 || has_text("- \t\n({[<", result.substr(i - 1, 1)))
            result[i] = to_upper(result.substr(i, 1))[0];
    return result;
}

Value replace(const Use& use) {
    const Value count = use.option(2, "count");
    return call_method(
        use.text(), "replace",
        {{display(use.arguments.required(0, "old"), use.dialect),
          display(use.arguments.required(1, "new"), use.dialect), count.is_none() ? -1 : count}});
}

Value format(const Use& use) {
    if (use.arguments.named.empty())
        return percent_format(use.text(), Value::tuple(use.arguments.positional));
    return percent_format(use.text(), Dict(use.arguments.named.begin(), use.arguments.named.end()));
}

Value map_items(const Use& use) {
    const limits::Descent descent;
    List results;
    for (const auto& item : iterate(use.input)) {
        if (use.arguments.positional.empty()) {
            const Value value = follow(item, use.arguments.required(0, "attribute"));
            results.push_back(value.is_undefined() ? use.option(0, "default", value) : value);
        } else {
            results.push_back(
                apply_filter(use.arguments.positional[0].string(), item, use.rest(1), use.dialect));
        }
        limits::spend_on(results.back());
    }
    return results;
}

/// `select`, `reject`, `selectattr` and `rejectattr`.
Value choose(const Use& use) {
    const bool by_attribute = use.name.ends_with("attr");
    const std::size_t test_index = by_attribute ? 1 : 0;
    const Value test = use.option(test_index, "test");
    List kept;
    for (const auto& item : iterate(use.input)) {
        const Value subject =
            by_attribute ? follow(item, use.arguments.required(0, "attribute")) : item;
        const bool passes = test.is_none()
                                ? subject.truthy()
                                : apply_test(test.string(), subject, use.rest(test_index + 1));
        if (passes == use.name.starts_with("select")) kept.push_back(item);
    }
    return kept;
}

Value sum(const Use& use) {
    Value total = use.option(1, "start", 0);
    for (const auto& item : iterate(use.input)) {
        total = calculate("+", total, follow(item, use.option(0, "attribute")));
        limits::spend_on(total);
    }
    return total;
}

Value batch(const Use& use) {
    const long long size = use.arguments.required(0, "linecount").integer();
    if (size < 1) throw Error("a batch needs at least one item");
    List batches;
    for (const auto& item : iterate(use.input)) {
        if (batches.empty() || length_of(batches.back()) == size) batches.emplace_back(List{});
        batches.back().items().push_back(item);
    }
    if (const Value fill = use.option(1, "fill_with"); !fill.is_none() && !batches.empty())
        batches.back() = calculate("+", batches.back(),
                                   calculate("*", List{fill}, size - length_of(batches.back())));
    return batches;
}

Value reverse(const Use& use) {
    return slice(use.input.is_string() ? use.input : iterate(use.input), Value::none(),
                 Value::none(), -1);
}

Value url_encode(const Use& use) {
    std::string encoded;
    for (const unsigned char letter : use.text()) {
        const bool is_safe =
            letter < 128 && (std::isalnum(letter) || has_item(std::string_view("_.-~/"), letter));
        encoded += is_safe ? std::string(1, static_cast<char>(letter))
                           : percent_format("%%%02X", int{letter});
    }
    return encoded;
}

Value string_method(const Use& use) {
    return call_method(use.text(), use.name, use.arguments);
}

/// `3.11.* *_cpython` gives `311`.
Value version_to_build_string(const Use& use) {
    const Strings words = split_words(use.text());
    Strings parts = split(words.empty() ? "" : words[0], '.');
    parts.resize(2);
    return join(parts, "");
}

const Filters common_filters = {
    {"abs",
     [](const Use& use) {
         return calculate("*", use.input, std::signbit(use.input.real()) ? -1 : 1);
     }},
    {"batch", batch},
    {"capitalize", string_method},
    {"center",
     [](const Use& use) {
         return call_method(use.text(), "center", {{use.option(0, "width", 80)}});
     }},
    {"count", [](const Use& use) -> Value { return length_of(use.input); }},
    {"d", fall_back},
    {"default", fall_back},
    {"dictsort", sort_dict},
    {"first", [](const Use& use) { return item_of(iterate(use.input), 0); }},
    {"float", to_float},
    {"format", format},
    {"indent", indent},
    {"int", to_int},
    {"items",
     [](const Use& use) {
         return call_method(use.input.is_undefined() ? Dict{} : use.input, "items", {});
     }},
    {"join", join_items},
    {"last", [](const Use& use) { return item_of(iterate(use.input), -1); }},
    {"length", [](const Use& use) -> Value { return length_of(use.input); }},
    {"list", [](const Use& use) -> Value { return iterate(use.input); }},
    {"lower", string_method},
    {"map", map_items},
    {"max", extreme},
    {"min", extreme},
    {"reject", choose},
    {"rejectattr", choose},
    {"replace", replace},
    {"reverse", reverse},
    {"round", round_number},
    {"safe", [](const Use& use) -> Value { return use.text(); }},
    {"select", choose},
    {"selectattr", choose},
    {"sort", sort},
    {"string", [](const Use& use) -> Value { return use.text(); }},
    {"sum", sum},
    {"title", title},
    {"tojson", [](const Use& use) -> Value { return represent(use.input, Spelling::json); }},
    {"trim", [](const Use& use) { return call_method(use.text(), "strip", use.arguments); }},
    {"unique", unique},
    {"upper", string_method},
    {"urlencode", url_encode},
};

/// Jinja2 has none of these, so conda-build would refuse them.
const Filters recipe_yaml_filters = {
    {"bool", [](const Use& use) -> Value { return use.input.truthy(); }},
    {"split", string_method},
    {"version_to_buildstring", version_to_build_string},
};

} // namespace

Value apply_filter(const std::string& name, const Value& input, const Arguments& arguments,
                   Dialect dialect) {
    std::vector<const Filters*> tables = {&common_filters};
    if (dialect != Dialect::meta_yaml) tables.push_back(&recipe_yaml_filters);
    for (const auto* table : tables)
        if (const auto filter = table->find(name); filter != table->end())
            return filter->second({name, input, arguments, dialect});
    Strings known;
    for (const auto* table : tables)
        for (const auto& filter : *table) known.emplace_back(filter.first);
    throw Error("unknown filter '" + name + "'", suggest(name, known));
}

} // namespace megabuild::jinja
