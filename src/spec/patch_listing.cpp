#include "spec/patch_listing.hpp"

#include "base/yaml_writer.hpp"
#include "spec/text_edits.hpp"

#include <set>

namespace megabuild::spec {
namespace {

using yaml::Node;

/// An item of `packages`, under any conditions.
Node* item_named(Node& node, const Package& package) {
    if (node["name"].text == package.name && node.position.line >= package.position.line)
        return &node;
    for (Node& item : node.items)
        if (Node* found = item_named(item, package)) return found;
    for (auto& entry : node.entries)
        if (Node* found = item_named(entry.value, package)) return found;
    return nullptr;
}

std::string section_key(const Spec& spec, const Package& package) {
    if (package.role == Role::built) return "packages";
    if (package.role == Role::core && spec.has_core_package()) return "core";
    // With no core package, the tree is compiled with the bindings' settings.
    return spec.find(Role::bindings) ? "bindings" : "source";
}

/// Each text that a person might get by adding the patch at one place. `text` ends a line.
Strings small_edits(const std::string& text, const std::string& key, const std::string& patch) {
    const std::string end = has_text(text, "\r\n") ? "\r\n" : "\n",
                      entry = "patches: [" + patch + "]";
    Strings edits, item_indents;
    const auto insert = [&](std::size_t at, const std::string& more) {
        edits.push_back(text.substr(0, at) + more + text.substr(at));
    };
    const auto indent_at = [&](std::size_t line, const char* filling) {
        return std::string(std::min(text.find_first_not_of(filling, line), text.size()) - line,
                           ' ');
    };
    for (std::size_t line = 0; line < text.size(); line = text.find('\n', line) + 1) {
        const std::size_t next = text.find('\n', line) + 1;
        for (const auto& indent : std::set{indent_at(next, " "), indent_at(line, " -")})
            insert(next, indent + entry + end);
        const std::string indent = indent_at(line, " ");
        if (text[line + indent.size()] == '-') add_once(item_indents, indent);
        for (const auto& known : item_indents) insert(next, known + "- " + patch + end);
    }
    for (auto at = text.find_first_of("]}"); at < text.size();
         at = text.find_first_of("]}", at + 1))
        for (const char* comma : {"", ", "}) insert(at, comma + (text[at] == ']' ? patch : entry));
    // One patch that is not written as a list.
    for (auto at = text.find("patches: "); at < text.size(); at = text.find("patches: ", at + 1)) {
        const std::size_t start = at + entry.find('[');
        const std::string one(trim(text.substr(start, text.find_first_of("#,}\n", start) - start)));
        edits.push_back(
            std::string(text).replace(start, one.size(), "[" + one + ", " + patch + "]"));
    }
    insert(text.size(), key + ":" + end + "  " + entry + end);
    for (auto at = text.find(key + ":"); at < text.size(); at = text.find(key + ":", at + 1))
        insert(text.find('\n', at) + 1, "  " + entry + end);
    return edits;
}

} // namespace

std::optional<std::string> with_patch_listed(const std::string& text, const Spec& spec,
                                             const Package& package, const std::string& patch) {
    Node wanted = parsed_or_null(text);
    const std::string key = section_key(spec, package);
    Node* section = &entry_made(wanted, key);
    if (package.role == Role::built) section = item_named(*section, package);
    if (!section || !(section->is_map() || section->is_null())) return std::nullopt;
    Node& patches = entry_made(*section, "patches");
    Items items = patches.is_sequence() ? patches.items
                  : patches.is_null()   ? Items()
                                        : Items{patches};
    items.push_back(yaml::string(patch));
    patches = yaml::sequence(items);

    const char* last_end = text.ends_with('\n') ? "" : has_text(text, "\r\n") ? "\r\n" : "\n";
    return first_that_says(small_edits(text + last_end, key, patch), wanted);
}

} // namespace megabuild::spec
