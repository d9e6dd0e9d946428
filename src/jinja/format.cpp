#include "jinja/format.hpp"

#include "jinja/limits.hpp"
#include "jinja/operators.hpp"

#include <array>
#include <charconv>
#include <cmath>

namespace megabuild::jinja {
namespace {

constexpr int largest_precision = 100;

template <class... Options>
std::string digits_of(Options... options) {
    std::array<char, 512> buffer{};
    return {buffer.data(),
            std::to_chars(buffer.data(), buffer.data() + buffer.size(), options...).ptr};
}

std::string represent_real(double number) {
    if (std::isnan(number)) return "nan";
    const double size = std::abs(number);
    if (size >= 1e16 || (size != 0 && size < 1e-4))
        return digits_of(number, std::chars_format::scientific);
    const std::string digits = digits_of(number, std::chars_format::fixed);
    return has_text(digits, ".") ? digits : digits + ".0";
}

std::string quote(std::string_view text, Spelling spelling) {
    const bool single =
        spelling == Spelling::python && (!has_text(text, "'") || has_text(text, "\""));
    const char mark = single ? '\'' : '"';
    std::string result(1, mark);
    for (const char letter : text) {
        if (letter == mark || letter == '\\')
            result += {'\\', letter};
        else if (const auto named = std::string_view("\n\r\t").find(letter);
                 named != std::string_view::npos)
            result += {'\\', "nrt"[named]};
        else if (static_cast<unsigned char>(letter) < ' ')
            result += (spelling == Spelling::json ? "\\u00" : "\\x") +
                      pad(digits_of(int{letter}, 16), 2, '>', '0');
        else
            result += letter;
    }
    return result + mark;
}

std::string represent_container(const Value& value, Spelling spelling) {
    const limits::Descent descent;
    std::string contents;
    const auto add = [&](const std::string& part) {
        contents.append(contents.empty() ? "" : ", ").append(part);
        limits::check_text(contents.size());
        limits::spend();
    };
    if (value.is_dict()) {
        for (const auto& [key, item] : value.entries())
            add(represent(key, spelling) + ": " + represent(item, spelling));
        return "{" + contents + "}";
    }
    for (const auto& item : value.items()) add(represent(item, spelling));
    if (value.kind() == Value::Kind::list || spelling != Spelling::python)
        return "[" + contents + "]";
    return "(" + contents + (value.items().size() == 1 ? ",)" : ")");
}

/// How one value is to be written, in either of Python's two notations.
struct Field {
    char fill = ' ';
    char alignment = 0;
    char sign = 0;
    long long width = 0;
    std::optional<int> precision;
    char type = 0;
};

bool take(std::string_view& text, char wanted) {
    if (!text.starts_with(wanted)) return false;
    text.remove_prefix(1);
    return true;
}

char take_one_of(std::string_view& text, std::string_view choices) {
    for (const char choice : choices)
        if (take(text, choice)) return choice;
    return 0;
}

int take_number(std::string_view& text) {
    const auto digits = text.substr(0, text.find_first_not_of("0123456789"));
    if (digits.size() > 7) throw Error("the width or precision in the format is too large");
    text.remove_prefix(digits.size());
    return static_cast<int>(parse_integer(digits).value_or(0));
}

void take_sizes_and_type(std::string_view& text, Field& field) {
    field.width = take_number(text);
    if (take(text, '.')) field.precision = take_number(text);
    field.type = take_one_of(text, "srdixXobfeEgG");
}

std::string number_digits(const Value& number, const Field& field) {
    const int precision = field.precision.value_or(6);
    if (precision > largest_precision) throw Error("the precision in the format is too large");
    switch (field.type) {
    case 'd':
    case 'i': return digits_of(number.integer());
    case 'x':
    case 'X': return digits_of(number.integer(), 16);
    case 'o': return digits_of(number.integer(), 8);
    case 'b': return digits_of(number.integer(), 2);
    case 'f': return digits_of(number.real(), std::chars_format::fixed, precision);
    case 'e':
    case 'E': return digits_of(number.real(), std::chars_format::scientific, precision);
    default: break;
    }
    if (field.type == 0 && !field.precision) return number.text();
    return digits_of(number.real(), std::chars_format::general, precision);
}

std::string write_field(const Value& value, const Field& field) {
    if (field.type == 's' || field.type == 'r' || (field.type == 0 && !value.is_number())) {
        Value text = field.type == 'r' ? value.repr() : value.text();
        if (field.precision) text = slice(text, 0, *field.precision, Value::none());
        return pad(text.string(), field.width, field.alignment ? field.alignment : '<', field.fill);
    }
    std::string digits = number_digits(value, field);
    if (has_text("XEG", std::string(1, field.type))) digits = to_upper(digits);
    if (field.sign && field.sign != '-' && !digits.starts_with('-'))
        digits.insert(0, 1, field.sign);
    return pad(digits, field.width, field.alignment ? field.alignment : '>', field.fill);
}

Field take_percent_field(std::string_view& text) {
    std::string flags;
    while (const char flag = take_one_of(text, "-0+ ")) flags += flag;
    Field field{.alignment = has_text(flags, "-") ? '<' : '>'};
    take_sizes_and_type(text, field);
    if (field.type == 0) throw Error("the format has an unknown or incomplete '%' field");
    if (has_text(flags, "+") || has_text(flags, " ")) field.sign = has_text(flags, "+") ? '+' : ' ';
    if (has_text(flags, "0") && field.alignment == '>' && field.type != 's' && field.type != 'r') {
        field.fill = '0';
        field.alignment = '=';
    }
    return field;
}

Field parse_brace_field(std::string_view text, bool numeric) {
    Field field;
    if (text.size() > 1 && has_text("<>^=", text.substr(1, 1))) {
        field.fill = text.front();
        text.remove_prefix(1);
    }
    field.alignment = take_one_of(text, "<>^=");
    field.sign = take_one_of(text, "+- ");
    if (take(text, '0')) {
        field.fill = '0';
        if (numeric && !field.alignment) field.alignment = '=';
    }
    take_sizes_and_type(text, field);
    if (!text.empty()) throw Error("the format has an unknown option '" + std::string(text) + "'");
    return field;
}

/// The argument that a field such as `0`, `name` or `0[1]` stands for.
Value brace_argument(std::string_view path, const Arguments& arguments, std::size_t& next_index) {
    const Strings steps = split(replace_all(replace_all(path, "]", ""), "[", "."), '.');
    const auto index = steps[0].empty() ? static_cast<long long>(next_index++)
                                        : parse_integer(steps[0]).value_or(-1);
    const Value* argument = arguments.find(static_cast<std::size_t>(index), steps[0]);
    if (!argument) throw Error("the format has no argument for '{" + std::string(path) + "}'");
    Value value = *argument;
    for (std::size_t i = 1; i < steps.size(); ++i) {
        const auto number = parse_integer(steps[i]);
        value = item_of(value, number ? Value(*number) : Value(steps[i]));
    }
    return value;
}

std::string write_brace_field(std::string_view text, const Arguments& arguments,
                              std::size_t& next_index) {
    const auto path = text.substr(0, text.find_first_of("!:"));
    Value value = brace_argument(path, arguments, next_index);
    text.remove_prefix(path.size());
    if (take(text, '!')) value = take_one_of(text, "rs") == 'r' ? value.repr() : value.text();
    take(text, ':');
    if (value.is_boolean() && !text.empty()) value = value.integer();
    return write_field(value, parse_brace_field(text, value.is_number()));
}

} // namespace

std::string represent(const Value& value, Spelling spelling) {
    const bool python = spelling == Spelling::python;
    switch (value.kind()) {
    case Value::Kind::undefined: return "";
    case Value::Kind::none: return python ? "None" : spelling == Spelling::json ? "null" : "none";
    case Value::Kind::boolean:
        return value.truthy() ? (python ? "True" : "true") : (python ? "False" : "false");
    case Value::Kind::integer: return std::to_string(value.integer());
    case Value::Kind::real: return represent_real(value.real());
    case Value::Kind::string: return quote(value.string(), spelling);
    case Value::Kind::object: return value.object().text();
    default: return represent_container(value, spelling);
    }
}

std::string percent_format(std::string_view pattern, const Value& values) {
    const List given = values.kind() == Value::Kind::tuple ? values.items() : List{values};
    std::size_t used = 0;
    std::string result;
    while (!pattern.empty()) {
        if (!take(pattern, '%') || pattern.starts_with('%')) {
            result += pattern.front();
            pattern.remove_prefix(1);
            continue;
        }
        Value value;
        if (const auto end = pattern.find(')');
            pattern.starts_with('(') && end != std::string_view::npos) {
            const Value* named = values.find(pattern.substr(1, end - 1));
            if (!named)
                throw Error("the format has no value for " +
                            std::string(pattern.substr(0, end + 1)));
            value = *named;
            pattern.remove_prefix(end + 1);
        } else {
            if (used == given.size()) throw Error("the format has more fields than values");
            value = given[used++];
        }
        const Field field = take_percent_field(pattern);
        if ((field.type == 'd' || field.type == 'i') && (value.is_real() || value.is_undefined()))
            value = to_integer(value).value_or(0);
        result += write_field(value, field);
        limits::check_text(result.size());
    }
    if (used < given.size() && !values.is_dict() && values.kind() != Value::Kind::list)
        throw Error("the format has fewer fields than values");
    return result;
}

std::string brace_format(std::string_view pattern, const Arguments& arguments) {
    std::size_t next_index = 0;
    std::string result;
    while (!pattern.empty()) {
        const char letter = pattern.front();
        pattern.remove_prefix(1);
        if ((letter != '{' && letter != '}') || take(pattern, letter)) {
            result += letter;
            continue;
        }
        const auto end = pattern.find('}');
        if (letter == '}' || end == std::string_view::npos)
            throw Error("the format has an unmatched brace");
        result += write_brace_field(pattern.substr(0, end), arguments, next_index);
        limits::check_text(result.size());
        pattern.remove_prefix(end + 1);
    }
    return result;
}

std::string pad(std::string text, long long width, char alignment, char fill) {
    const auto length = static_cast<long long>(character_count(text));
    if (width <= length) return text;
    const auto missing = static_cast<std::size_t>(width - length);
    limits::check_text(missing);
    if (alignment == '=') return text.insert(text.find_first_of("+- ") == 0 ? 1 : 0, missing, fill);
    const std::size_t before = alignment == '<' ? 0 : alignment == '^' ? missing / 2 : missing;
    return text.insert(0, before, fill).append(missing - before, fill);
}

} // namespace megabuild::jinja
