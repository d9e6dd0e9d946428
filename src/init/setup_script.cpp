#include "init/setup_script.hpp"

namespace megabuild::init {
namespace {

bool starts_string(std::string_view text) {
    return text.starts_with('"') || text.starts_with('\'');
}

/// Takes the Python string that starts the text off it, and gives its value.
std::string take_string(std::string_view& text) {
    const std::string triple(3, text.front());
    const std::string quote = text.starts_with(triple) ? triple : triple.substr(2);
    std::string value;
    for (text.remove_prefix(quote.size()); !text.empty() && !text.starts_with(quote);
         text.remove_prefix(1)) {
        const bool is_escape =
            text.size() > 1 && text[0] == '\\' && has_text("\"'\\nt\n", text.substr(1, 1));
        if (is_escape) text.remove_prefix(1);
        if (is_escape && text[0] == '\n') continue;
        value += is_escape && text[0] == 'n' ? '\n' : is_escape && text[0] == 't' ? '\t' : text[0];
    }
    text.remove_prefix(std::min(quote.size(), text.size()));
    return value;
}

/// Takes off a comment, or else one letter.
void skip_one(std::string_view& text) {
    text.remove_prefix(text.starts_with('#') ? std::min(text.find('\n'), text.size()) : 1);
}

/// The strings of the value that starts the text.
Strings strings_of_value(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    Strings found;
    for (int depth = 0; !text.empty();) {
        if (starts_string(text)) {
            found.push_back(take_string(text));
        } else {
            depth += text.starts_with('[') - text.starts_with(']');
            skip_one(text);
        }
        if (depth <= 0) break;
    }
    return found;
}

} // namespace

std::map<std::string, Strings> setup_settings(const std::string& text) {
    std::map<std::string, Strings> settings;
    for (std::string_view rest = text; !rest.empty();) {
        if (starts_string(rest)) {
            take_string(rest);
            continue;
        }
        if (rest.starts_with('=')) {
            const std::string_view before = trim({text.data(), rest.data()});
            const auto name = std::find_if_not(before.rbegin(), before.rend(), [](char letter) {
                return is_word_letter(letter) || letter == '.';
            });
            if (Strings values = strings_of_value(rest.substr(1)); !values.empty())
                settings.emplace(std::string(name.base(), before.end()), std::move(values));
        }
        skip_one(rest);
    }
    return settings;
}

} // namespace megabuild::init
