#include "lint/review.hpp"

#include "diagnose/pattern.hpp"
#include "jinja/selectors.hpp"

#include <array>

namespace megabuild::lint {
namespace {

std::string_view without_end_space(std::string_view text) {
    return text.substr(0, text.find_last_not_of(white_space) + 1);
}

/// The line with two spaces before its selector's `#`, and one after.
std::string with_spaced_selector(const std::string& line) {
    const auto parts = jinja::split_selector(line);
    if (!parts || trim(line).starts_with('#')) return line;
    const auto open = static_cast<std::size_t>(parts->selector.data() - line.data()) - 1;
    const std::string_view content = parts->content;
    const auto before = trim(std::string_view(line).substr(content.size(), open - content.size()));
    const std::string_view code = without_end_space(content);
    const auto names_system = [&](const char* system) { return has_word(parts->selector, system); };
    const bool lacks_mark =
        before.empty() && code.size() < content.size() && !code.ends_with(':') &&
        !code.ends_with('-') &&
        std::ranges::any_of(std::array{"linux", "osx", "unix", "win"}, names_system);
    // Other brackets are a list, an index, or part of a remark.
    if (before != "#" && !lacks_mark) return line;
    const std::size_t gap = std::max<std::size_t>(content.size() - code.size(), 2);
    return std::string(code) + std::string(gap, ' ') + "# " + line.substr(open);
}

/// The line with one space inside each pair of double braces.
std::string with_spaced_expressions(std::string line, std::string_view opening) {
    for (auto at = line.find(opening); at != std::string::npos; at = line.find(opening, at + 1)) {
        const auto start = at + opening.size(), end = line.find("}}", start);
        if (end == std::string::npos) break;
        const std::string inside = line.substr(start, end - start);
        // Braces or an open quote hide the real end, and in a statement the braces are only text.
        const auto statement = line.rfind("{%", at);
        if (has_text(inside, "{") || std::ranges::count(inside, '"') % 2 != 0 ||
            std::ranges::count(inside, '\'') % 2 != 0 ||
            (statement != std::string::npos && line.find("%}", statement) > at))
            break;
        // These marks control white space.
        if (trim(inside).empty() || inside.starts_with('-') || inside.starts_with('+') ||
            inside.ends_with('-'))
            continue;
        line.replace(start, inside.size(), " " + std::string(trim(inside)) + " ");
    }
    return line;
}

/// The line as `{% set NAME = VALUE %}`, if it starts with such a statement.
std::string with_spaced_definition(const std::string& line) {
    static const diagnose::Pattern start(R"(\s*\{%\s*set\s+\w+\s*=)");
    const std::size_t value = has_text(line, "{%") ? start.length_at_start(line) : 0;
    const auto open = line.find("{%"), close = line.find("%}");
    if (value == 0 || close == std::string::npos || close != line.rfind("%}") ||
        line[close - 1] == '-' || line[close - 1] == '+')
        return line;
    const auto name = line.find("set", open) + 3;
    return line.substr(0, open) + "{% set " +
           std::string(trim(line.substr(name, value - 1 - name))) + " = " +
           std::string(trim(line.substr(value, close - value))) + " " + line.substr(close);
}

void check_file_end(Review& review) {
    const TextFile& file = review.subject.recipe;
    const std::string& text =
        review.subject.inputs.recipe.files.at(recipe::file_name(review.subject.inputs.format));
    std::size_t kept = file.lines.size();
    while (kept > 0 && file.lines[kept - 1].empty()) --kept;
    if (kept == 0 || (kept == file.lines.size() && text.ends_with('\n'))) return;
    const bool has_too_many = kept < file.lines.size();
    Edit edit{.first_line = static_cast<int>(kept), .after = {file.lines[kept - 1]}};
    edit.before.assign(file.lines.begin() + edit.first_line - 1, file.lines.end());
    review
        .add("final-newline", file.at(kept - 1),
             has_too_many ? "empty lines follow this last one" : "this last line has no line end",
             has_too_many ? "remove them" : "add one")
        ->edit = edit;
}

} // namespace

void review_spacing(Review& review) {
    const TextFile& file = review.subject.written;
    bool is_raw = false;
    for (std::size_t index = 0; index < file.lines.size(); ++index) {
        const std::string& line = file.lines[index];
        const auto expect = [&](const char* code, const char* what, const std::string& wanted) {
            if (wanted == line) return;
            review
                .add(code, file.at(index), std::string(what) + " is not spaced in the usual way",
                     "write '" + std::string(trim(wanted)) + "'")
                ->edit = Edit{static_cast<int>(index) + 1, {line}, {wanted}};
        };
        is_raw |= has_text(line, "{%") && has_word(line, "raw");
        if (!is_raw)
            expect("jinja-spacing", "a template",
                   review.is_meta_yaml ? with_spaced_definition(with_spaced_expressions(line, "{{"))
                                       : with_spaced_expressions(line, "${{"));
        is_raw &= !has_word(line, "endraw");
        if (review.is_meta_yaml)
            expect("selector-spacing", "this selector", with_spaced_selector(line));
    }
    if (!review.subject.spec) check_file_end(review);
}

} // namespace megabuild::lint
