#include "base/yaml_writer.hpp"

#include <format>

namespace megabuild::yaml {
namespace {

bool is_control(char letter) {
    return static_cast<unsigned char>(letter) < ' ' || letter == '\x7f';
}

/// YAML 1.1 refuses the controls from U+0080 on, and reads U+0085, U+2028 and U+2029 as line ends.
std::string with_wide_controls_escaped(std::string text) {
    if (text.find_first_of("\xc2\xe2") == std::string::npos) return text;
    for (int code = 0x80; code < 0xa0; ++code)
        text = replace_all(text, std::string{'\xc2', static_cast<char>(code)},
                           std::format("\\u{:04x}", code));
    return replace_all(replace_all(text, "\u2028", "\\u2028"), "\u2029", "\\u2029");
}

bool has_wide_control(const std::string& text) {
    return with_wide_controls_escaped(text) != text;
}

bool looks_typed(const std::string& text) {
    static const Strings words{"true", "false", "yes", "no",   "on",   "off", "y",
                               "n",    "null",  "~",   ".inf", ".nan", "=",   "<<"};
    const bool numeric =
        has_text("0123456789+.", text.substr(0, 1)) &&
        to_lower(text).find_first_not_of("0123456789abcdefxo+-_.:") == std::string::npos;
    return numeric || has_item(words, to_lower(text));
}

bool can_stand_plain(const std::string& text) {
    return !text.empty() && trim(text) == text &&
           !has_text("-?:,[]{}#&*!|>'\"%@`", text.substr(0, 1)) && !has_text(text, ": ") &&
           !has_text(text, " #") && !text.ends_with(':');
}

std::string scalar_text(const std::string& text, bool must_stay_text) {
    const bool has_control = std::ranges::any_of(text, is_control) || has_wide_control(text);
    // Digits such as 007 would lose their leading zeros if they were read as a number.
    must_stay_text |= text.size() > 1 && text.starts_with('0') && parse_integer(text);
    if (!has_control && can_stand_plain(text) && !(must_stay_text && looks_typed(text)))
        return text;
    if (!has_control && text.find_first_of("\"\\") != std::string::npos)
        return "'" + replace_all(text, "'", "''") + "'";
    return double_quoted(text);
}

bool fits_literal_block(const std::string& text) {
    return text.ends_with('\n') && !text.ends_with("\n\n") && !text.starts_with(' ') &&
           !text.starts_with('\n') && !has_wide_control(text) &&
           std::ranges::none_of(text,
                                [](char letter) { return letter != '\n' && is_control(letter); });
}

class Writer {
public:
    explicit Writer(const std::map<std::string, std::string>& comments) : comments_(comments) {}

    Written result;

    /// `lead` is what stands before the collection's first line: its indentation, or a parent's
    /// dash.
    void collection(const Node& node, std::string lead, const std::string& path) {
        const std::string indent(lead.size(), ' ');
        for (std::size_t index = 0; index < node.items.size(); ++index, lead = indent) {
            const Node& item = node.items[index];
            const std::string item_path = path + std::to_string(index);
            comment(item_path, indent, index > 0);
            if (item.entries.empty() && item.items.empty())
                value(item, lead + "-", indent, item_path);
            else
                collection(item, lead + "- ", item_path + ".");
        }
        for (const auto& entry : node.entries) {
            const bool is_first = &entry == node.entries.data();
            if (path.empty() && !is_first && !comments_.contains(entry.key)) line("", {});
            comment(path + entry.key, indent, path.empty() && !is_first);
            value(entry.value, lead + scalar_text(entry.key, true) + ":", indent, path + entry.key);
            lead = indent;
        }
    }

private:
    void value(const Node& node, const std::string& lead, const std::string& indent,
               const std::string& path) {
        if (node.is_null()) {
            line(lead + " null", node.position);
        } else if (node.is_scalar() && fits_literal_block(node.text)) {
            line(lead + " |", node.position);
            for (const auto& text : split_lines(node.text))
                line(text.empty() ? "" : indent + "  " + text, node.position);
        } else if (node.is_scalar()) {
            line(lead + " " + scalar_text(node.text, node.quoted), node.position);
        } else if (node.items.empty() && node.entries.empty()) {
            line(lead + (node.is_map() ? " {}" : " []"), node.position);
        } else {
            line(lead, node.position);
            collection(node, indent + "  ", path + ".");
        }
    }

    void comment(const std::string& path, const std::string& indent, bool set_apart) {
        const auto found = comments_.find(path);
        if (found == comments_.end()) return;
        if (set_apart) line("", {});
        line(indent + "# " + found->second, {});
    }

    void line(const std::string& text, const Position& origin) {
        result.text += text + "\n";
        result.origins.push_back(origin);
    }

    const std::map<std::string, std::string>& comments_;
};

} // namespace

Node string(std::string text, Position origin) {
    return {.kind = Node::Kind::scalar,
            .text = std::move(text),
            .quoted = true,
            .position = std::move(origin)};
}

Node plain(std::string text, Position origin) {
    return {.kind = Node::Kind::scalar, .text = std::move(text), .position = std::move(origin)};
}

Node sequence(std::vector<Node> items) {
    return {.kind = Node::Kind::sequence, .items = std::move(items)};
}

Node strings(const Strings& texts) {
    Node list = sequence({});
    for (const auto& text : texts) list.items.push_back(string(text));
    return list;
}

Node map(std::vector<Entry> entries) {
    std::erase_if(entries, [](const Entry& entry) {
        return !entry.value.is_scalar() && entry.value.items.empty() && entry.value.entries.empty();
    });
    return {.kind = Node::Kind::map, .entries = std::move(entries)};
}

Written write(const Node& root, const std::map<std::string, std::string>& comments) {
    Writer writer(comments);
    writer.collection(root, "", "");
    return std::move(writer.result);
}

std::string double_quoted(std::string_view text) {
    std::string result = "\"";
    for (const char letter : text) {
        if (letter == '"' || letter == '\\')
            result.append({'\\', letter});
        else if (letter == '\n')
            result += "\\n";
        else if (is_control(letter))
            result += std::format("\\u{:04x}", static_cast<int>(letter));
        else
            result += letter;
    }
    return with_wide_controls_escaped(result) + "\"";
}

} // namespace megabuild::yaml
