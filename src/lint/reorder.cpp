#include "lint/reorder.hpp"

namespace megabuild::lint {
namespace {

/// The lines of one entry, as indexes. `end` is past the last.
struct Block {
    std::string key;
    std::size_t start, end;
};

std::size_t margin_of(const std::string& line) {
    return line.find_first_not_of(' ');
}

bool is_comment(const std::string& line) {
    return trim(line).starts_with('#');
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
        if (depth < margin || (depth == margin && !text.starts_with("- "))) break;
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
    for (const std::size_t index : moved) {
        append(edit.after, next, blocks[index].start);
        append(edit.after, sorted[index].start, sorted[index].end);
        next = blocks[index].end;
    }
    return edit;
}

} // namespace megabuild::lint
