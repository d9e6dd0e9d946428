#include "recipe/outline.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

namespace megabuild::recipe {
namespace {

/// The parser tells where each part starts. A part ends where the next one starts.
class Outliner {
public:
    explicit Outliner(const jinja::Rendering& rendering)
        : rendering_(rendering), text_(split_lines(rendering.text)) {}

    Outline whole(const yaml::Node& root) const {
        return outline({"", &root, 1}, static_cast<int>(text_.size()) + 1);
    }

private:
    struct Part {
        std::string key;
        const yaml::Node* node;
        /// A line of the parsed text.
        int start;
    };

    static std::vector<Part> parts_of(const yaml::Node& node) {
        std::vector<Part> parts;
        for (const auto& entry : node.entries)
            parts.push_back({entry.key, &entry.value, entry.position.line});
        for (const auto& item : node.items)
            if (!item.is_null()) parts.push_back({"", &item, item.position.line});
        return parts;
    }

    static int last_start_in(const Part& part) {
        int last = part.start;
        for (const Part& inner : parts_of(*part.node)) last = std::max(last, last_start_in(inner));
        return last;
    }

    Outline outline(const Part& part, int end) const {
        Outline result{.key = part.key, .line = std::max(rendering_.source_line(part.start), 1)};
        std::set<int> lines;
        for (int line = part.start; line < end && std::cmp_less_equal(line, text_.size()); ++line)
            if (!trim(text_[static_cast<std::size_t>(line - 1)]).empty())
                lines.insert(rendering_.source_line(line));

        const std::vector<Part> parts = parts_of(*part.node);
        std::set<int> starts{end};
        for (const Part& inner : parts) starts.insert(inner.start);
        for (const Part& inner : parts) {
            // What an alias names stands earlier, where the part that follows it is unknown.
            const bool stands_here = inner.start >= part.start && inner.start < end;
            const int inner_end =
                stands_here ? *starts.upper_bound(inner.start) : last_start_in(inner) + 1;
            const Outline& added = result.parts.emplace_back(outline(inner, inner_end));
            lines.insert(added.lines.begin(), added.lines.end());
        }
        result.lines.assign(lines.begin(), lines.end());
        return result;
    }

    const jinja::Rendering& rendering_;
    Strings text_;
};

} // namespace

const Outline& Outline::operator[](std::string_view name) const {
    static const Outline absent;
    const auto found = std::ranges::find(parts, name, &Outline::key);
    return found == parts.end() ? absent : *found;
}

std::vector<const Outline*> Outline::find_all(std::string_view name) const {
    if (key == name) return {this};
    std::vector<const Outline*> found;
    for (const Outline& part : parts) std::ranges::copy(part.find_all(name), back_inserter(found));
    return found;
}

Outline outline_of(const yaml::Node& root, const jinja::Rendering& rendering) {
    return Outliner(rendering).whole(root);
}

Outline outline_of(const std::string& text, const std::string& file) {
    jinja::Rendering unchanged{text, std::vector<int>(split_lines(text).size() + 1)};
    std::iota(unchanged.source_lines.begin(), unchanged.source_lines.end(), 1);
    return outline_of(yaml::parse(text, file, yaml::Duplicates::last_wins), unchanged);
}

} // namespace megabuild::recipe
