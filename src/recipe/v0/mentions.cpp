#include "recipe/v0/mentions.hpp"

namespace megabuild::recipe::v0 {
namespace {

using Text = std::string_view;
constexpr auto npos = Text::npos;

/// Collects those candidates that are keys of a configuration.
class Collector {
public:
    explicit Collector(const variant::Config& config) : config_(config) {}

    void add(Text candidate) {
        if (std::string key(candidate); config_.has(key)) keys_.insert(std::move(key));
    }

    void add_with_prefix(const std::string& prefix) {
        for (auto& key : config_.values.keys_starting_with(prefix)) keys_.insert(std::move(key));
    }

    /// Grows each substring only while some key starts with it, so that unused keys cost nothing.
    void add_substrings(Text text) {
        for (std::size_t start = 0; start < text.size(); ++start) {
            std::string part;
            for (const char letter : text.substr(start)) {
                part += letter;
                if (!config_.values.has_key_starting_with(part)) break;
                add(part);
            }
        }
    }

    variant::Keys take() { return std::move(keys_); }

    /// As `take`, for `meta.yaml`, where the C and C++ toolchains bring in the macOS sysroot.
    variant::Keys take_with_sysroot() {
        if (keys_.contains("c_compiler") || keys_.contains("cxx_compiler") ||
            keys_.contains("c_stdlib"))
            add("CONDA_BUILD_SYSROOT");
        return take();
    }

private:
    const variant::Config& config_;
    variant::Keys keys_;
};

bool is_blank(char letter) {
    return letter == ' ' || letter == '\t';
}

Text after_blanks(Text text) {
    return text.substr(std::min(text.find_first_not_of(" \t"), text.size()));
}

Text leading_word(Text text) {
    return {text.begin(), std::ranges::find_if_not(text, is_word_letter)};
}

bool consume(Text& text, Text prefix) {
    if (!text.starts_with(prefix)) return false;
    text.remove_prefix(prefix.size());
    return true;
}

bool consume_quote(Text& text) {
    return consume(text, "'") || consume(text, "\"");
}

/// Calls `visit` with each word, and with the character after it or 0.
template <class Visit>
void for_each_word(Text text, Visit visit) {
    while (!text.empty()) {
        const Text word = leading_word(text);
        text.remove_prefix(std::max<std::size_t>(word.size(), 1));
        if (!word.empty()) visit(word, text.empty() ? '\0' : text.front());
    }
}

/// `  - key`, with no version.
void scan_list_item(Text line, Collector& keys) {
    Text item = after_blanks(line);
    if (item.size() == line.size() || !consume(item, "-") || item.empty() ||
        !is_blank(item.front()))
        return;
    item = after_blanks(item);
    const Text name = item.substr(0, item.find_first_of(" \t"));
    const Text rest = after_blanks(item.substr(name.size()));
    if (rest.empty() || rest.front() == '[' || rest.front() == '#')
        keys.add(replace_all(name, "-", "_"));
}

/// `compiler('c') }}` or `stdlib('c') }}`.
void scan_toolchain_call(Text text, Collector& keys) {
    const std::string function(leading_word(text));
    if (function != "compiler" && function != "stdlib") return;
    if (!consume(text, function + "(") || !consume_quote(text)) return;
    const auto end = text.find_first_of("'\"");
    const auto brace = text.find_first_of("{}", end);
    if (brace == npos || text[brace] != '}') return;
    const std::string key = std::string(text.substr(0, end)) + "_" + function;
    keys.add(key);
    keys.add(key + "_version");
}

/// `key ... }}` or `pin_something('key' ... }}`.
void scan_printed_name(Text text, Collector& keys) {
    const Text first = leading_word(text);
    if (!has_text(text, "}}")) return;
    keys.add(first);
    text.remove_prefix(first.size());
    if (!first.starts_with("pin_") || !consume(text, "(")) return;
    text = after_blanks(text);
    if (consume_quote(text)) keys.add(leading_word(text));
}

/// The stretches of text that reach a `%}` with no other `%` in between.
std::vector<Text> closed_stretches(Text text) {
    std::vector<Text> stretches;
    for (auto end = text.find('%'); end != npos; end = text.find('%')) {
        if (text.substr(end).starts_with("%}")) stretches.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    return stretches;
}

/// What follows `{%`. A tag that opens with `{%-` is missed.
void scan_statement(Text text, Collector& keys) {
    if (consume(text, "if") || consume(text, "elif")) {
        for (const Text stretch : closed_stretches(text)) keys.add_substrings(stretch);
    } else if (consume(text, "for")) {
        for (const Text stretch : closed_stretches(text))
            for (auto at = stretch.find("in"); at != npos; at = stretch.find("in", at + 1))
                keys.add(leading_word(after_blanks(stretch.substr(at + 2))));
    } else if (consume(text, "set") && has_text(text, "=")) {
        for (const Text stretch : closed_stretches(text.substr(text.find('='))))
            for_each_word(stretch, [&](Text word, char) { keys.add(word); });
    }
}

} // namespace

variant::Keys keys_in_selector(std::string_view line, const variant::Config& config) {
    // Only the line's first bracket counts, and after a `#` only with exactly one blank in between.
    const auto open = line.find('[');
    if (open == npos || open == 0 || !is_blank(line[open - 1])) return {};
    if (const auto comment = line.find('#'); comment < open && comment + 2 != open) return {};
    const auto close = line.find(']', open);
    Collector keys(config);
    for_each_word(line.substr(open, close == npos ? npos : close - open + 1),
                  [&](Text word, char next) {
                      if (Text("= \t<>!]").find(next) != npos) keys.add(word);
                  });
    return keys.take_with_sysroot();
}

variant::Keys keys_in_line(std::string_view line, const variant::Config& config) {
    Collector keys(config);
    scan_list_item(line, keys);
    for (auto brace = line.find('{'); brace != npos; brace = line.find('{', brace + 1)) {
        const bool is_second = brace > 0 && line[brace - 1] == '{';
        Text inside = line.substr(brace + 1);
        if (consume(inside, "%")) {
            if (!is_second) scan_statement(after_blanks(inside), keys);
            continue;
        }
        inside = after_blanks(inside);
        scan_printed_name(inside, keys);
        scan_toolchain_call(inside, keys);
        if (is_second && inside.starts_with("cdt(")) keys.add_with_prefix("cdt_");
    }
    return keys.take_with_sysroot();
}

variant::Keys keys_in_shell_script(std::string_view script, const variant::Config& config) {
    Collector keys(config);
    // Only the first expansion on each line counts.
    for (auto dollar = script.find('$'); dollar != npos;
         dollar = script.find('$', script.find('\n', dollar))) {
        Text rest = script.substr(dollar + 1);
        consume(rest, "{");
        rest = after_blanks(rest);
        const Text word = leading_word(rest);
        if (rest.find_first_of(" \t\r\n|}") == word.size()) keys.add(word);
    }
    return keys.take();
}

variant::Keys keys_in_batch_script(std::string_view script, const variant::Config& config) {
    Collector keys(config);
    const Strings parts = split(script, '%');
    for (std::size_t i = 1; i + 1 < parts.size(); ++i) keys.add(parts[i]);
    return keys.take();
}

} // namespace megabuild::recipe::v0
