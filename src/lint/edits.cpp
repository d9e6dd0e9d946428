#include "lint/edits.hpp"

#include "base/files.hpp"

namespace megabuild::lint {
namespace {

/// A file in pieces that join to its bytes again.
struct SavedText {
    std::string byte_order_mark;
    Strings lines, ends;
};

SavedText pieces_of(std::string_view bytes) {
    SavedText text;
    if (const std::string_view mark = "\xEF\xBB\xBF"; bytes.starts_with(mark)) {
        text.byte_order_mark = mark;
        bytes.remove_prefix(mark.size());
    }
    while (!bytes.empty()) {
        const std::string_view line = bytes.substr(0, bytes.find_first_of("\r\n"));
        bytes.remove_prefix(line.size());
        text.lines.emplace_back(line);
        text.ends.emplace_back(bytes.substr(0, bytes.starts_with("\r\n") ? 2 : 1));
        bytes.remove_prefix(text.ends.back().size());
    }
    return text;
}

bool fits(const Edit& edit, const SavedText& text) {
    const auto first = static_cast<std::size_t>(edit.first_line - 1);
    return first + edit.before.size() <= text.lines.size() &&
           std::equal(edit.before.begin(), edit.before.end(),
                      text.lines.begin() + edit.first_line - 1);
}

/// The bytes after the edits, which are sorted by line. Those that were made go to `made`.
std::string edited(const SavedText& text, const std::vector<const Finding*>& findings,
                   Findings& made) {
    const std::string usual_end =
        text.ends.empty() || text.ends.front().empty() ? "\n" : text.ends.front();
    std::string bytes = text.byte_order_mark;
    std::size_t next = 0;
    const auto keep_until = [&](std::size_t end) {
        for (; next < end; ++next) bytes += text.lines[next] + text.ends[next];
    };
    for (const Finding* finding : findings) {
        const Edit& edit = *finding->edit;
        const auto first = static_cast<std::size_t>(edit.first_line - 1);
        if (first < next || !fits(edit, text)) continue;
        keep_until(first);
        next += edit.before.size();
        for (std::size_t index = 0; index < edit.after.size(); ++index) {
            const std::string& end = text.ends[std::min(first + index, next - 1)];
            bytes += edit.after[index] + (end.empty() ? usual_end : end);
        }
        made.push_back(*finding);
    }
    keep_until(text.lines.size());
    return bytes;
}

/// A link stays a link.
void save(const Path& path, const std::string& bytes) {
    write_atomically(std::filesystem::canonical(path), bytes);
}

} // namespace

Findings Editor::apply(const Findings& findings) {
    std::map<std::string, std::vector<const Finding*>> by_file;
    for (const Finding& finding : findings)
        if (finding.edit) by_file[finding.position.file].push_back(&finding);
    Findings made;
    for (auto& [path, own] : by_file) {
        std::ranges::stable_sort(own, {},
                                 [](const Finding* finding) { return finding->edit->first_line; });
        const std::string bytes = read_user_bytes(path);
        originals_.try_emplace(path, bytes);
        save(path, edited(pieces_of(bytes), own, made));
    }
    return made;
}

void Editor::undo() const {
    for (const auto& [path, bytes] : originals_) save(path, bytes);
}

} // namespace megabuild::lint
