#include "recipe/file_name.hpp"

#include "base/text.hpp"
#include "variant/version.hpp"

namespace megabuild::recipe {
namespace {

/// Whether the text is not empty, and has only ASCII letters, digits, `_` and these marks.
bool is_made_of(std::string_view text, std::string_view marks) {
    return !text.empty() && std::ranges::all_of(text, [&](char letter) {
        return is_word_letter(letter) || has_item(marks, letter);
    });
}

/// `[EPOCH!]RELEASE[+LOCAL]`, with no empty component.
bool is_whole_version(std::string_view text) {
    if (const auto mark = text.find('!'); mark != std::string_view::npos) {
        if (!parse_integer(text.substr(0, mark))) return false;
        text.remove_prefix(mark + 1);
    }
    const Strings parts = split(text, '+');
    return parts.size() <= 2 && std::ranges::all_of(parts, [](const std::string& part) {
               return is_made_of(part, ".") && variant::is_version(part);
           });
}

} // namespace

void check_package_name(const std::string& name, const Position& where) {
    if (!is_made_of(name, ".-") || !is_word_letter(name.front()))
        throw InputError(where, "'" + name + "' is not a valid package name",
                         "use a-z, 0-9 and '_', and after the first letter also '-' and '.'");
}

void check_package_version(const std::string& version, const Position& where) {
    if (!is_made_of(version, ".+!") || !is_whole_version(version))
        throw InputError(where, "'" + version + "' is not a valid version",
                         "use letters and digits between dots, as in 1.2.0rc1, and no '-'");
}

void check_build_string(const std::string& text, const Position& where) {
    if (!is_made_of(text, ".+"))
        throw InputError(where, "'" + text + "' is not a valid build string",
                         "use only letters, digits, '_', '.' and '+'");
}

} // namespace megabuild::recipe
