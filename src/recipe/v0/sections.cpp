#include "recipe/v0/sections.hpp"

#include "base/text.hpp"

namespace megabuild::recipe::v0 {
namespace {

using yaml::Node;

/// A line with its line end.
using WholeLine = std::string_view;

/// Deeper sections are parsed whole, so that the limit on nesting holds.
constexpr std::size_t deepest_margin = 12;

std::string joined(std::span<const WholeLine> lines) {
    return {lines.front().data(), lines.back().data() + lines.back().size()};
}

std::size_t indentation_of(WholeLine line) {
    return line.find_first_not_of(' ');
}

bool has_content(WholeLine line) {
    return line[indentation_of(line)] != '\n';
}

bool has_key_at(WholeLine line, std::size_t margin) {
    return line.size() > margin && is_word_letter(line[margin]) && indentation_of(line) == margin;
}

void move_down(Node& node, int lines) {
    node.position.line += lines;
    for (auto& item : node.items) move_down(item, lines);
    for (auto& entry : node.entries) {
        entry.position.line += lines;
        move_down(entry.value, lines);
    }
}

/// The text of a list's item, if it is one line in which no mark means anything to YAML.
std::optional<std::string_view> plain_item(std::span<const WholeLine> lines) {
    std::string_view text = lines.front().substr(indentation_of(lines.front()) + 2);
    text = text.substr(0, text.find_last_not_of(" \n") + 1);
    const auto is_harmless = [](char letter) {
        return letter >= ' ' && letter <= '~' && letter != ':' && letter != '#';
    };
    if (text.empty() || !is_word_letter(text[0]) || !std::ranges::all_of(text, is_harmless) ||
        to_lower(text) == "null" || std::ranges::any_of(lines.subspan(1), has_content))
        return std::nullopt;
    return text;
}

/// The one key in a text. A key that is put after it shows that no quote or bracket is left open.
std::optional<yaml::Entry> lone_entry(const std::string& text, std::size_t margin,
                                      const std::string& file) {
    const std::string last_key = "_end_";
    try {
        Node map = yaml::parse(text + std::string(margin, ' ') + last_key + ":\n", file,
                               yaml::Duplicates::last_wins);
        if (map.entries.size() != 2 || map.entries[1].key != last_key) return std::nullopt;
        return std::move(map.entries[0]);
    } catch (const InputError&) {
        return std::nullopt;
    }
}

} // namespace

Node SectionParser::parse(const std::string& text, const std::string& file) {
    file_ = file;
    std::vector<WholeLine> lines;
    std::size_t start = 0;
    for (auto end = text.find('\n'); end != text.npos;
         start = end + 1, end = text.find('\n', start))
        lines.push_back(WholeLine(text).substr(start, end + 1 - start));
    // The limits on a file's size are checked on the whole.
    constexpr std::size_t most_bytes = 400'000;
    const bool has_anchor = has_text(text, ": &") || has_text(text, "- &");
    if (start == text.size() && text.size() < most_bytes && !has_anchor)
        if (auto root = map_of(lines, 1, 0)) return std::move(*root);
    return yaml::parse(text, file, yaml::Duplicates::last_wins);
}

std::optional<Node> SectionParser::map_of(Lines lines, int first, std::size_t margin) {
    // An output's first key follows its dash.
    auto start = std::ranges::find_if(lines, has_content);
    if (start == lines.end() || (margin == 0 && !has_key_at(*start, 0))) return std::nullopt;
    const auto number_of = [&](auto line) {
        return first + static_cast<int>(line - lines.begin());
    };
    Node map{.kind = Node::Kind::map, .position = {file_, number_of(start)}};
    while (start != lines.end()) {
        const auto end = std::find_if(start + 1, lines.end(),
                                      [&](WholeLine line) { return has_key_at(line, margin); });
        auto entry = section_of({start, end}, number_of(start), margin);
        if (!entry || map.find(entry->key)) return std::nullopt;
        map.entries.push_back(std::move(*entry));
        start = end;
    }
    return map;
}

std::optional<Node> SectionParser::list_of(Lines lines, int first, bool holds_outputs) {
    auto start = std::ranges::find_if(lines, has_content);
    const std::size_t dash = indentation_of(*start), margin = dash + 2;
    const auto number_of = [&](auto line) {
        return first + static_cast<int>(line - lines.begin());
    };
    const auto ends_item = [&](WholeLine line) {
        return has_content(line) && indentation_of(line) <= dash;
    };
    Node list{.kind = Node::Kind::sequence, .position = {file_, number_of(start)}};
    while (start != lines.end()) {
        if (indentation_of(*start) != dash || !start->substr(dash).starts_with("- "))
            return std::nullopt;
        const auto end = std::find_if(start + 1, lines.end(), ends_item);
        auto item = holds_outputs && is_word_letter((*start)[margin])
                        ? map_of({start, end}, number_of(start), margin)
                        : item_of({start, end}, number_of(start));
        if (!item) return std::nullopt;
        list.items.push_back(std::move(*item));
        start = end;
    }
    return list;
}

std::optional<Node> SectionParser::item_of(Lines lines, int first) {
    if (const auto text = plain_item(lines))
        return Node{
            .kind = Node::Kind::scalar, .text = std::string(*text), .position = {file_, first}};
    const auto [known, is_new] = items_.try_emplace(joined(lines));
    if (is_new)
        if (auto list = lone_entry("list:\n" + known->first, 0, file_);
            list && list->value.items.size() == 1)
            known->second = std::move(list->value.items[0]);
    std::optional<Node> item = known->second;
    if (item) move_down(*item, first - 2);
    return item;
}

std::optional<yaml::Entry> SectionParser::section_of(Lines lines, int first, std::size_t margin) {
    std::string text = joined(lines);
    text.replace(0, margin, margin, ' ');
    auto known = sections_.find(text);
    if (known == sections_.end()) {
        auto entry = from_parts(lines, margin);
        if (!entry) entry = lone_entry(text, margin, file_);
        known = sections_.emplace(std::move(text), std::move(entry)).first;
    }
    std::optional<yaml::Entry> entry = known->second;
    if (entry) {
        entry->position.line += first - 1;
        move_down(entry->value, first - 1);
    }
    return entry;
}

std::optional<yaml::Entry> SectionParser::from_parts(Lines lines, std::size_t margin) {
    const std::string_view heading = trim(lines.front().substr(margin));
    const std::string key(heading.substr(0, heading.size() - 1));
    const Lines body = lines.subspan(1);
    const auto start = std::ranges::find_if(body, has_content);
    if (!heading.ends_with(':') || !std::ranges::all_of(key, is_word_letter) || start == body.end())
        return std::nullopt;
    const std::size_t inner = indentation_of(*start);
    std::optional<Node> value;
    if (inner >= margin && start->substr(inner).starts_with("- "))
        value = list_of(body, 2, margin == 0 && key == "outputs");
    else if (inner > margin && inner < deepest_margin && has_key_at(*start, inner))
        value = map_of(body, 2, inner);
    if (!value) return std::nullopt;
    return yaml::Entry{key, std::move(*value), {file_, 1}};
}

} // namespace megabuild::recipe::v0
