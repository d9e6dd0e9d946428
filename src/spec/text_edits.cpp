#include "spec/text_edits.hpp"

#include "base/yaml_writer.hpp"

#include <utility>

namespace megabuild::spec {
namespace {

using yaml::Node;

bool say_the_same(const Node& left, const Node& right) {
    const auto is_in_right = [&](const yaml::Entry& entry) {
        return right.find(entry.key) && say_the_same(entry.value, right[entry.key]);
    };
    return left.kind == right.kind && (!left.is_scalar() || left.text == right.text) &&
           std::ranges::equal(left.items, right.items, say_the_same) &&
           left.entries.size() == right.entries.size() &&
           std::ranges::all_of(left.entries, is_in_right);
}

/// Where a line starts, or the text's size if it has no such line. Lines count from 1.
std::size_t start_of_line(const std::string& text, int line) {
    const char last_of_end = line_end_of(text).back();
    std::size_t start = 0;
    for (; line > 1; --line) start = std::min(text.find(last_of_end, start), text.size() - 1) + 1;
    return start;
}

/// Other programs would read a bare 1.10 as the number 1.1.
bool reads_as_fraction(const std::string& text) {
    return std::ranges::count(text, '.') == 1 &&
           text.find_first_not_of("0123456789.") == std::string::npos;
}

/// A block scalar starts on the line after its mark.
Strings replacements(const std::string& text, const Node& old, const std::string& value) {
    const bool needs_quotes =
        !old.quoted && reads_as_fraction(value) && !reads_as_fraction(old.text);
    const std::string written = needs_quotes ? yaml::double_quoted(value) : value;
    const std::size_t end = start_of_line(text, old.position.line + 2);
    Strings edits;
    for (auto at = text.find(old.text, start_of_line(text, old.position.line)); at < end;
         at = text.find(old.text, at + 1))
        edits.push_back(std::string(text).replace(at, old.text.size(), written));
    return edits;
}

/// Each text that a person might get by adding `entry` under the top-level key `section`.
Strings additions(const std::string& text, const Node& root, const std::string& section,
                  const std::string& entry) {
    const std::string end = line_end_of(text);
    const auto indent_of = [&](int line) {
        const std::size_t start = start_of_line(text, line);
        return std::string(std::min(text.find_first_not_of(' ', start), text.size()) - start, ' ');
    };
    Strings edits;
    const auto insert = [&](std::size_t at, const std::string& more) {
        edits.push_back(std::string(text).insert(at, more));
    };
    const auto found = std::ranges::find(root.entries, section, &yaml::Entry::key);
    if (found == root.entries.end()) {
        const int last = root.entries.back().position.line;
        const std::string indent = indent_of(last),
                          block = indent + section + ":" + end + indent + "  " + entry + end;
        insert(text.size(), (text.ends_with(end) ? "" : end) + block);
        insert(start_of_line(text, last), block);
    } else if (const int line = found->position.line; found->value.is_map()) {
        insert(start_of_line(text, line + 1), indent_of(found->value.position.line) + entry + end);
    } else {
        insert(start_of_line(text, line + 1), indent_of(line) + "  " + entry + end);
    }
    const std::string in_braces =
        found == root.entries.end() ? section + ": {" + entry + "}" : entry;
    for (auto at = text.find('{'); at != std::string::npos; at = text.find('{', at + 1))
        for (const char* comma : {"", ", "}) insert(at + 1, in_braces + comma);
    return edits;
}

} // namespace

std::string with_plain_line_ends(std::string_view saved) {
    if (saved.starts_with("\xEF\xBB\xBF")) saved.remove_prefix(3);
    return replace_all(replace_all(saved, "\r\n", "\n"), "\r", "\n");
}

std::string line_end_of(std::string_view saved) {
    if (has_text(saved, "\r\n")) return "\r\n";
    return has_text(saved, "\r") && !has_text(saved, "\n") ? "\r" : "\n";
}

Node parsed_or_null(std::string_view saved) {
    try {
        return yaml::parse(with_plain_line_ends(saved), "");
    } catch (const InputError&) {
        return {};
    }
}

Node& entry_made(Node& map, const std::string& key) {
    map.kind = Node::Kind::map;
    const auto found = std::ranges::find(map.entries, key, &yaml::Entry::key);
    return found != map.entries.end() ? found->value
                                      : map.entries.emplace_back(yaml::Entry{.key = key}).value;
}

std::optional<std::string> first_that_says(const Strings& texts, const Node& wanted) {
    for (const auto& text : texts)
        if (say_the_same(parsed_or_null(text), wanted)) return text;
    return std::nullopt;
}

std::optional<std::string> with_value(const std::string& saved, const Strings& path,
                                      const std::string& value) {
    const Node root = parsed_or_null(saved);
    Node wanted = root;
    Node* place = &wanted;
    for (const auto& step : path)
        place =
            place->is_sequence() ? &place->items.at(std::stoul(step)) : &entry_made(*place, step);
    const Node old = std::exchange(*place, yaml::string(value));
    return first_that_says(old.is_scalar()
                               ? replacements(saved, old, value)
                               : additions(saved, root, path.front(), path.back() + ": " + value),
                           wanted);
}

} // namespace megabuild::spec
