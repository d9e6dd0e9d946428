#include "lint/reorder.hpp"

#include "diagnose/pattern.hpp"

namespace megabuild::lint {
namespace {

/// The lines of one entry, as indexes. `end` is past the last.
struct Block {
    std::string key;
    std::size_t start, end;
    /// False if more of the entry may follow, as after a Jinja statement in the margin.
    bool has_certain_end = true;
};

std::size_t margin_of(const std::string& line) {
    return line.find_first_not_of(' ');
}

bool is_comment(const std::string& line) {
    return trim(line).starts_with('#');
}

bool starts_with_key(std::string_view text) {
    static const diagnose::Pattern key(R"([\w$-]+:(\s|$))");
    return key.length_at_start(text) > 0;
}

/// Nothing unless the key plainly starts its line.
std::optional<Block> block_of(const Strings& lines, const yaml::Entry& entry) {
    const auto at = static_cast<std::size_t>(entry.position.line - 1);
    if (at >= lines.size() || !trim(lines[at]).starts_with(entry.key + ":")) return std::nullopt;
    const std::size_t margin = margin_of(lines[at]);
    Block block{entry.key, at, at + 1};
    while (block.start > 0 && is_comment(lines[block.start - 1]) &&
           margin_of(lines[block.start - 1]) == margin)
        --block.start;
    // The comments that open a file are about all of it.
    if (block.start == 0) block.start = at;
    for (std::size_t index = at + 1; index < lines.size(); ++index) {
        const std::string_view text = trim(lines[index]);
        const std::size_t depth = margin_of(lines[index]);
        if (text.empty() || (text.starts_with('#') && depth <= margin)) continue;
        const bool is_item = text == "-" || text.starts_with("- ");
        if (depth < margin || (depth == margin && !is_item)) {
            block.has_certain_end = is_item || starts_with_key(text);
            break;
        }
        block.end = index + 1;
    }
    return block;
}

/// A Jinja statement or an anchor serves the lines after it, a selector on a key decides whose
/// those are, and `|+` keeps the empty lines that follow.
bool ties_lines_together(const std::string& line) {
    const std::string_view code = trim(code_of(line));
    return has_text(line, "{%") || has_text(line, "{#") || has_text(line, "#}") ||
           has_text(code, ": &") || has_text(code, "- &") || code.ends_with("|+") ||
           code.ends_with(">+") || (code.ends_with(':') && has_text(line, "["));
}

/// Of a key that stands twice, the later one counts, and a move could make it the earlier.
bool repeats_key(const Strings& lines, const std::string& key, std::size_t margin) {
    const std::string start = std::string(margin, ' ') + key + ":";
    return std::ranges::count_if(lines, [&](const auto& line) { return line.starts_with(start); }) >
           1;
}

} // namespace

std::optional<Edit> reordering(const TextFile& file, const yaml::Node& map, const Strings& order) {
    const Strings& lines = file.lines;
    std::vector<Block> blocks;
    for (const auto& entry : map.entries) {
        if (!has_item(order, entry.key)) continue;
        const auto block = block_of(lines, entry);
        if (!block || (!blocks.empty() && block->start < blocks.back().end)) return std::nullopt;
        blocks.push_back(*block);
    }
    std::vector<Block> sorted = blocks;
    std::ranges::stable_sort(sorted, {}, [&](const Block& block) {
        return std::ranges::find(order, block.key) - order.begin();
    });
    std::vector<std::size_t> moved;
    for (std::size_t index = 0; index < blocks.size(); ++index)
        if (blocks[index].key != sorted[index].key) moved.push_back(index);
    if (moved.empty()) return std::nullopt;

    const auto append = [&](Strings& to, std::size_t start, std::size_t end) {
        for (; start < end; ++start) to.push_back(lines[start]);
    };
    std::size_t next = blocks[moved.front()].start;
    Edit edit{.first_line = static_cast<int>(next) + 1};
    append(edit.before, next, blocks[moved.back()].end);
    if (std::ranges::any_of(edit.before, ties_lines_together)) return std::nullopt;
    const std::size_t margin = margin_of(lines[next]);
    for (const std::size_t index : moved) {
        if (!blocks[index].has_certain_end || repeats_key(edit.before, blocks[index].key, margin))
            return std::nullopt;
        append(edit.after, next, blocks[index].start);
        append(edit.after, sorted[index].start, sorted[index].end);
        next = blocks[index].end;
    }
    return edit;
}

} // namespace megabuild::lint
