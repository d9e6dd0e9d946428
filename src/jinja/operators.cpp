#include "jinja/operators.hpp"

#include "jinja/format.hpp"
#include "jinja/limits.hpp"

#include <charconv>
#include <cmath>

namespace megabuild::jinja {
namespace {

/// Just under 2^63, so that a result can be checked in floating point before it is computed.
constexpr double largest_integer = 9.2e18;

[[noreturn]] void cannot_apply(std::string_view symbol, const Value& left, const Value& right) {
    const bool mixed =
        (left.is_string() && right.is_number()) || (left.is_number() && right.is_string());
    throw Error("cannot apply '" + std::string(symbol) + "' to " + std::string(left.description()) +
                    " and " + std::string(right.description()),
                mixed ? "convert one side, so that both are numbers or both are strings" : "");
}

bool starts_character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U;
}

Value same_kind_as(const Value& model, List items) {
    return model.kind() == Value::Kind::tuple ? Value::tuple(std::move(items))
                                              : Value(std::move(items));
}

double calculate_reals(std::string_view symbol, double left, double right) {
    if (symbol == "+") return left + right;
    if (symbol == "-") return left - right;
    if (symbol == "*") return left * right;
    if (symbol == "**" && (left != 0 || right >= 0)) return std::pow(left, right);
    if (right == 0 || symbol == "**") throw Error("division by zero");
    if (symbol == "/") return left / right;
    double remainder = std::fmod(left, right);
    if (remainder != 0 && (remainder < 0) != (right < 0)) remainder += right;
    if (symbol == "%") return std::copysign(remainder, right);
    return std::copysign(std::round((left - remainder) / right), left / right);
}

long long integer_power(long long base, long long exponent) {
    if (exponent == 0) return 1;
    const long long root = integer_power(base, exponent / 2);
    return root * root * (exponent % 2 == 1 ? base : 1);
}

Value calculate_numbers(std::string_view symbol, const Value& left, const Value& right) {
    const double estimate = calculate_reals(symbol, left.real(), right.real());
    if (left.is_real() || right.is_real() || symbol == "/" ||
        (symbol == "**" && right.integer() < 0))
        return estimate;
    if (std::abs(estimate) > largest_integer) throw Error("the integer does not fit in 64 bits");
    const long long first = left.integer(), second = right.integer();
    if (symbol == "+") return first + second;
    if (symbol == "-") return first - second;
    if (symbol == "*") return first * second;
    if (symbol == "**") return integer_power(first, second);
    const bool rounds_down = first % second != 0 && (first < 0) != (second < 0);
    if (symbol == "//") return first / second - (rounds_down ? 1 : 0);
    return first % second + (rounds_down ? second : 0);
}

Value repeat(const Value& sequence, long long times) {
    const auto count =
        static_cast<std::size_t>(length_of(sequence) == 0 ? 0 : std::max(times, 0LL));
    limits::check_text(count);
    if (sequence.is_string()) {
        limits::check_text(count * sequence.string().size());
        std::string text;
        for (std::size_t i = 0; i < count; ++i) text += sequence.string();
        return text;
    }
    limits::check_items(count * sequence.items().size());
    List items;
    for (std::size_t i = 0; i < count; ++i)
        items.insert(items.end(), sequence.items().begin(), sequence.items().end());
    return same_kind_as(sequence, std::move(items));
}

bool is_whole(const Value& value) {
    return value.is_integer() || value.is_boolean();
}

bool is_indexed(const Value& value) {
    return value.is_string() || value.is_sequence();
}

bool contains(const Value& container, const Value& item) {
    if (container.is_object()) return !container.object().item(item).is_undefined();
    if (container.is_dict()) return container.find(item) != nullptr;
    if (container.is_sequence()) return has_item(container.items(), item);
    if (container.is_undefined()) return false;
    if (!container.is_string() || !item.is_string()) cannot_apply("in", item, container);
    return has_text(container.string(), item.string());
}

/// Without the white space and the plus sign that Python accepts around a number.
std::string_view bare_number(std::string_view text) {
    text = trim(text);
    return text.starts_with('+') ? text.substr(1) : text;
}

} // namespace

Value calculate(std::string_view symbol, const Value& left, const Value& right) {
    if (left.is_number() && right.is_number()) return calculate_numbers(symbol, left, right);
    if (symbol == "%" && left.is_string()) return percent_format(left.string(), right);
    if (symbol == "*" && is_indexed(left) && is_whole(right)) return repeat(left, right.integer());
    if (symbol == "*" && is_whole(left) && is_indexed(right)) return repeat(right, left.integer());
    if (symbol != "+" || left.kind() != right.kind() || !is_indexed(left))
        cannot_apply(symbol, left, right);
    if (left.is_string()) return left.string() + right.string();
    List items = left.items();
    items.insert(items.end(), right.items().begin(), right.items().end());
    return same_kind_as(left, std::move(items));
}

std::partial_ordering order(const Value& left, const Value& right) {
    limits::spend();
    if (is_whole(left) && is_whole(right)) return left.integer() <=> right.integer();
    if (left.is_number() && right.is_number()) return left.real() <=> right.real();
    if (left.kind() != right.kind() || !is_indexed(left)) cannot_apply("<", left, right);
    if (left.is_string()) return left.string() <=> right.string();
    const limits::Descent descent;
    const auto [first, second] = std::ranges::mismatch(left.items(), right.items());
    if (first != left.items().end() && second != right.items().end()) return order(*first, *second);
    return left.items().size() <=> right.items().size();
}

bool compare(std::string_view symbol, const Value& left, const Value& right) {
    if (symbol == "==") return left == right;
    if (symbol == "!=") return left != right;
    if (symbol == "in") return contains(right, left);
    if (left.kind() != right.kind() && !(left.is_number() && right.is_number()))
        cannot_apply(symbol, left, right);
    const auto ordering = order(left, right);
    if (symbol == "<") return ordering < 0;
    if (symbol == "<=") return ordering <= 0;
    return symbol == ">" ? ordering > 0 : ordering >= 0;
}

Value item_of(const Value& container, const Value& key) {
    if (container.is_object()) return container.object().item(key);
    if (container.is_dict()) {
        if (const Value* value = container.find(key)) return *value;
    } else if (is_indexed(container) && is_whole(key)) {
        const long long length = length_of(container);
        const long long index = key.integer() + (key.integer() < 0 ? length : 0);
        if (index >= 0 && index < length)
            return container.is_string() ? slice(container, index, index + 1, 1)
                                         : container.items()[static_cast<std::size_t>(index)];
    }
    return Value::undefined(key.is_string() ? key.string() : "item " + key.repr());
}

Value slice(const Value& sequence, const Value& start, const Value& stop, const Value& step) {
    if (!is_indexed(sequence)) throw Error("cannot slice " + std::string(sequence.description()));
    const List items = iterate(sequence);
    const auto length = static_cast<long long>(items.size());
    const long long stride =
        step.is_none() ? 1 : std::clamp(step.integer(), -length - 1, length + 1);
    if (stride == 0) throw Error("the step of a slice cannot be zero");
    const long long lowest = stride > 0 ? 0 : -1, highest = length + lowest;
    const auto bound = [&](const Value& given, long long fallback) {
        if (given.is_none()) return fallback;
        return std::clamp(given.integer() + (given.integer() < 0 ? length : 0), lowest, highest);
    };
    const long long end = bound(stop, stride > 0 ? highest : lowest);
    List chosen;
    for (long long i = bound(start, stride > 0 ? lowest : highest); stride > 0 ? i < end : i > end;
         i += stride)
        chosen.push_back(items[static_cast<std::size_t>(i)]);
    if (!sequence.is_string()) return same_kind_as(sequence, std::move(chosen));
    std::string text;
    for (const auto& character : chosen) text += character.string();
    return text;
}

List iterate(const Value& value) {
    if (value.is_sequence()) return value.items();
    List items;
    if (value.is_dict()) {
        for (const auto& entry : value.entries()) items.push_back(entry.first);
    } else if (value.is_string()) {
        const std::string& text = value.string();
        limits::check_items(character_count(text));
        limits::spend(text.size());
        for (auto first = text.begin(); first != text.end();) {
            const auto next = std::find_if(first + 1, text.end(), starts_character);
            items.emplace_back(std::string(first, next));
            first = next;
        }
    } else if (!value.is_undefined()) {
        throw Error("cannot loop over " + std::string(value.description()));
    }
    return items;
}

long long length_of(const Value& value) {
    if (value.is_undefined()) return 0;
    if (value.is_string()) return static_cast<long long>(character_count(value.string()));
    if (value.is_dict()) return std::ssize(value.entries());
    if (!value.is_sequence()) throw Error(std::string(value.description()) + " has no length");
    return std::ssize(value.items());
}

std::size_t character_count(std::string_view utf8) {
    if (utf8.empty()) return 0;
    return 1 + static_cast<std::size_t>(std::ranges::count_if(utf8.substr(1), starts_character));
}

std::optional<long long> to_integer(const Value& value) {
    if (is_whole(value)) return value.integer();
    if (value.is_real() && std::abs(value.real()) < largest_integer)
        return static_cast<long long>(value.real());
    if (!value.is_string()) return std::nullopt;
    const auto number = parse_integer(bare_number(value.string()));
    return number && std::abs(static_cast<double>(*number)) < largest_integer ? number
                                                                              : std::nullopt;
}

std::optional<double> to_real(const Value& value) {
    if (value.is_number()) return value.real();
    if (!value.is_string()) return std::nullopt;
    const auto text = bare_number(value.string());
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
    return number;
}

} // namespace megabuild::jinja
