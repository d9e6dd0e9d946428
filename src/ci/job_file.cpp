#include "ci/job_file.hpp"

#include <boost/nowide/utf/utf.hpp>

#include <format>
#include <ranges>
#include <regex>

// Job files are compared byte for byte with conda-smithy's, so scalars are quoted and folded as
// PyYAML does it.
namespace megabuild::ci {
namespace {

constexpr std::size_t fold_column = 80;

/// Whether YAML 1.1 would take the bare text for something other than a string.
bool reads_as_another_type(const std::string& text) {
    static const Strings words =
        split_words("yes Yes YES no No NO true True TRUE false False FALSE on On ON off Off OFF "
                    "null Null NULL ~ << = .nan .NaN .NAN");
    if (has_item(words, text)) return true;
    if (text.size() > 200 || text.find_first_of("+-.0123456789") != 0 || has_text(text, "*"))
        return false;
    static const std::regex number_or_date(
        R"([-+]?(0b[01_]+|0[0-7_]*|0x[\da-fA-F_]+|[1-9][\d_]*(:[0-5]?\d)*|\.(inf|Inf|INF)))"
        R"(|([-+]?\d[\d_]*\.|\.\d)[\d_]*([eE][-+]\d+)?|[-+]?\d[\d_]*(:[0-5]?\d)+\.[\d_]*)"
        R"(|\d{4}-\d\d-\d\d|\d{4}-\d\d?-\d\d?([Tt]| +)\d\d?:\d\d:\d\d(\.\d*)?)"
        R"(( *(Z|[-+]\d\d?(:\d\d)?))?)");
    return std::regex_match(text, number_or_date);
}

bool can_be_bare(const std::string& text) {
    if (text.empty() || has_item(std::string_view(" #,[]{}&*!|>'\"%@`"), text.front()) ||
        text.back() == ' ')
        return false;
    const std::string padded = text + " ";
    for (const char* indicator : {"- ", "? ", "---", "..."})
        if (padded.starts_with(indicator)) return false;
    return !has_text(padded, ": ") && !has_text(text, " #") && !has_text(text, "\n") &&
           !reads_as_another_type(text);
}

bool needs_escapes(const std::string& text) {
    const auto is_special = [](unsigned char letter) {
        return letter != '\n' && (letter < ' ' || letter > '~');
    };
    return std::ranges::any_of(text, is_special) || has_text(text, " \n") || has_text(text, "\n ");
}

std::string double_quoted(const std::string& text) {
    std::string result = "\"";
    for (auto at = text.begin(); at != text.end();) {
        const auto letter = boost::nowide::utf::utf_traits<char>::decode(at, text.end());
        if (letter == '\n' || letter == '\t')
            result += letter == '\n' ? "\\n" : "\\t";
        else if (letter >= ' ' && letter <= '~')
            result.append(letter == '"' || letter == '\\' ? "\\" : "") += static_cast<char>(letter);
        else if (letter <= 0xFF)
            result += std::format("\\x{:02X}", letter);
        else
            result += letter <= 0xFFFF ? std::format("\\u{:04X}", letter)
                                       : std::format("\\U{:08X}", letter);
    }
    return result + '"';
}

/// Appends a line. A long one is broken at a single space, and goes on after `indent` spaces.
void write_line(std::string& file, const std::string& start, const std::string& text,
                std::size_t indent) {
    if (text == "true" || text == "false" || needs_escapes(text)) {
        file += start + (needs_escapes(text) ? double_quoted(text) : text) + '\n';
        return;
    }
    const std::string quote = can_be_bare(text) ? "" : "'";
    const std::string body = quote.empty() ? text : replace_all(text, "'", "''");
    std::size_t line_start = file.size();
    const auto break_line = [&] {
        line_start = (file += '\n').size();
        file.append(indent, ' ');
    };
    file += start + quote;
    for (std::size_t at = 0; at < body.size(); ++at) {
        const bool is_inner = at > 0 && at + 1 < body.size();
        if (body[at] == ' ' && is_inner && body[at - 1] != ' ' && body[at + 1] != ' ' &&
            file.size() - line_start > fold_column) {
            break_line();
            continue;
        }
        file += body[at];
        if (body[at] == '\n' && body[at + 1] != '\n') break_line();
    }
    file += quote + '\n';
}

std::string run_pins_text(const variant::RunPins& pins) {
    std::string text;
    for (const auto& [package, bounds] : pins) {
        text += "  " + package + ":\n";
        for (const auto& [name, bound] : std::views::reverse(bounds))
            write_line(text, "    " + name + ": ", bound, 6);
    }
    return text;
}

} // namespace

std::string job_file_text(const plan::Job& job) {
    std::map<std::string, std::string> blocks;
    for (const auto& [key, values] : job.variants) {
        std::string& block = blocks[key];
        for (const auto& value : values) {
            if (job.integers.contains({key, value}))
                block += "- " + value + '\n';
            else
                write_line(block, "- ", value, 2);
        }
    }
    if (!job.pin_run_as_build.empty())
        blocks["pin_run_as_build"] = run_pins_text(job.pin_run_as_build);
    for (const auto& group : job.zip_keys)
        for (const auto& key : group)
            write_line(blocks["zip_keys"], &key == group.data() ? "- - " : "  - ", key, 4);

    std::string file;
    for (const auto& [key, block] : blocks)
        file += (can_be_bare(key) ? key : "'" + key + "'") + ":\n" + block;
    return file.empty() ? "{}\n" : file;
}

} // namespace megabuild::ci
