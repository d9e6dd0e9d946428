#include "init/python_settings.hpp"

namespace megabuild::init {
namespace {

/// The strings of the value that starts the text: one, or those in a list or an inline table.
Strings strings_of_value(std::string_view text) {
    Strings found;
    int depth = 0;
    for (std::size_t at = text.find_first_not_of(" \t"); at < text.size(); ++at) {
        const char letter = text[at];
        if (letter == '"' || letter == '\'') {
            const auto end = std::min(text.find(letter, at + 1), text.size());
            found.emplace_back(text.substr(at + 1, end - at - 1));
            at = end;
        } else if (letter == '#') {
            at = std::min(text.find('\n', at), text.size());
        }
        depth += (letter == '[' || letter == '{') - (letter == ']' || letter == '}');
        if (depth <= 0) break;
    }
    return found;
}

} // namespace

std::map<std::string, Strings> quoted_settings(const std::string& text, bool with_sections) {
    std::map<std::string, Strings> settings;
    std::string section;
    for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
        end = std::min(text.find('\n', start), text.size());
        const std::string_view line = std::string_view(text).substr(start, end - start);
        if (with_sections && line.starts_with('['))
            section = std::string(trim(line.substr(1, line.find(']') - 1))) + ".";
        if (trim(line).starts_with('#')) continue;
        for (auto equals = line.find('='); equals != line.npos;
             equals = line.find('=', equals + 1)) {
            const std::string_view before = trim(line.substr(0, equals));
            const Strings values =
                strings_of_value(std::string_view(text).substr(start + equals + 1));
            if (!values.empty())
                settings.emplace(
                    section + std::string(before.substr(before.find_last_of(" \t(,") + 1)), values);
            if (with_sections) break;
        }
    }
    return settings;
}

} // namespace megabuild::init
