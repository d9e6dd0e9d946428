#include "recipe/v0/sections.hpp"

#include "base/text.hpp"

namespace megabuild::recipe::v0 {
namespace {

using yaml::Node;

/// A line with its line end.
using WholeLine = std::string_view;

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
        std::optional<yaml::Entry> entry;
        if (*start == "outputs:\n")
            if (auto outputs = outputs_of({start + 1, end}, number_of(start + 1)))
                entry = yaml::Entry{"outputs", std::move(*outputs), {file_, number_of(start)}};
        if (!entry) entry = section_of({start, end}, number_of(start), margin);
        if (!entry || map.find(entry->key)) return std::nullopt;
        map.entries.push_back(std::move(*entry));
        start = end;
    }
    return map;
}

std::optional<Node> SectionParser::outputs_of(Lines lines, int first) {
    auto start = std::ranges::find_if(lines, has_content);
    if (start == lines.end()) return std::nullopt;
    const std::size_t dash = indentation_of(*start), margin = dash + 2;
    const auto number_of = [&](auto line) {
        return first + static_cast<int>(line - lines.begin());
    };
    const auto ends_output = [&](WholeLine line) {
        return has_content(line) && indentation_of(line) < margin;
    };
    Node list{.kind = Node::Kind::sequence, .position = {file_, number_of(start)}};
    while (start != lines.end()) {
        if (indentation_of(*start) != dash || !start->substr(dash).starts_with("- ") ||
            !is_word_letter((*start)[margin]))
            return std::nullopt;
        const auto end = std::find_if(start + 1, lines.end(), ends_output);
        auto output = map_of({start, end}, number_of(start), margin);
        if (!output) return std::nullopt;
        list.items.push_back(std::move(*output));
        start = end;
    }
    return list;
}

std::optional<yaml::Entry> SectionParser::section_of(Lines lines, int first, std::size_t margin) {
    std::string text(lines.front().data(), lines.back().data() + lines.back().size());
    text.replace(0, margin, margin, ' ');
    const auto [known, is_new] = sections_.try_emplace(std::move(text));
    if (is_new) known->second = lone_entry(known->first, margin, file_);
    std::optional<yaml::Entry> entry = known->second;
    if (entry) {
        entry->position.line += first - 1;
        move_down(entry->value, first - 1);
    }
    return entry;
}

} // namespace megabuild::recipe::v0
