#include "recipe/v0/used_keys.hpp"

#include "base/files.hpp"
#include "recipe/v0/mentions.hpp"

namespace megabuild::recipe::v0 {
namespace {

using variant::Keys;
using Text = std::string_view;

std::vector<Text> lines_of(Text text) {
    std::vector<Text> lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, text.find('\n')));
        text.remove_prefix(std::min(lines.back().size() + 1, text.size()));
    }
    return lines;
}

bool starts_section(Text line) {
    return !line.empty() && is_word_letter(line.front());
}

/// An indented list item that starts with one of the prefixes.
bool is_item(Text line, Text prefix, Text other_prefix) {
    if (!line.starts_with(' ')) return false;
    line = trim(line);
    if (!line.starts_with("- ")) return false;
    line = trim(line.substr(1));
    return line.starts_with(prefix) || line.starts_with(other_prefix);
}

/// Any item such as `- typer` ends a block too, and the rest of that output then belongs to none.
bool ends_block(Text line) {
    return starts_section(line) || is_item(line, "name", "type");
}

/// A section runs on to `test`, `extra`, `about` or `outputs`, and not to just any next one.
std::pair<std::size_t, std::size_t> find_section(const std::vector<Text>& lines, Text heading) {
    const auto ends = [&](Text line) {
        return !line.starts_with(heading) &&
               (line.starts_with("test:") || line.starts_with("extra:") ||
                line.starts_with("about:") || line.starts_with("outputs:"));
    };
    const auto first =
        std::ranges::find_if(lines, [&](Text line) { return line.starts_with(heading); });
    return {first - lines.begin(), std::find_if(first, lines.end(), ends) - lines.begin()};
}

/// The first word of each requirement, spelled as a key.
Keys keys_named_by(const Strings& requirements) {
    Keys keys;
    for (const auto& requirement : requirements)
        keys.insert(replace_all(requirement.substr(0, requirement.find(' ')), "-", "_"));
    return keys;
}

void add_all(Keys& keys, const Keys& more) {
    keys.insert(more.begin(), more.end());
}

} // namespace

UsedKeys::UsedKeys(const Folder& folder, const std::string& source, const Setting& setting)
    : folder_(folder), config_(setting.config) {
    std::tie(outputs_section_.begin, outputs_section_.end) =
        find_section(lines_of(source), "outputs:");
    written_ = lay_out(source);
    for (const Text line : written_.lines)
        selector_keys_.push_back(keys_in_selector(line, config_));
    line_keys_.resize(written_.lines.size());

    if (const auto script = folder.files.find("build.sh"); script != folder.files.end())
        build_script_keys_ = keys_in_shell_script(script->second, config_);
    const auto batch = folder.files.find("bld.bat");
    if (batch != folder.files.end() && setting.target_platform.starts_with("win-"))
        add_all(build_script_keys_, keys_in_batch_script(batch->second, config_));
}

Keys UsedKeys::of(const Package& package, const Page& page) {
    const std::string& top_name = page.document.top.name;
    return used(package, page,
                top_name.empty() || package.name == top_name ? Part::top_level : Part::own_block);
}

Keys UsedKeys::at_top_level_of(const Package& package, const Page& page) {
    return used(package, page, Part::top_level);
}

Keys UsedKeys::in_whole_file(const Page& page) {
    return used(page.document.top, page, Part::whole_file);
}

bool UsedKeys::has_implicit_output(const Page& page) {
    const Package& top = page.document.top;
    const auto is_output = [&](const std::string& requirement) {
        return page.document.output_places.contains(split_words(requirement).front());
    };
    if (top.name.empty() || is_output(top.name)) return false;
    if (std::ranges::any_of(top.run, is_output)) return true;

    const Lines& lines = layout_of(page).lines;
    const auto [begin, end] = find_section(written_.lines, "requirements:");
    for (std::size_t index = begin; index < end; ++index)
        if (has_text(replace_all(lines[index], " ", ""), "{{pin_subpackage(")) return true;
    return false;
}

UsedKeys::Layout UsedKeys::lay_out(std::string_view text) const {
    Layout layout{.lines = lines_of(text)};
    for (std::size_t index = outputs_section_.begin; index < outputs_section_.end; ++index) {
        if (!is_item(layout.lines[index], "name:", "type:")) continue;
        std::size_t end = index + 1;
        while (end < outputs_section_.end && !ends_block(layout.lines[end])) ++end;
        layout.blocks.push_back({index, end});
    }
    return layout;
}

UsedKeys::Layout& UsedKeys::layout_of(const Page& page) {
    const auto [entry, is_new] = selected_.try_emplace(&page.selected_text);
    if (is_new) entry->second = lay_out(page.selected_text);
    return entry->second;
}

std::vector<std::size_t> UsedKeys::lines_in(const Layout& layout, Part part,
                                            std::optional<std::size_t> output) const {
    std::vector<Span> spans;
    if (part == Part::whole_file) spans = {{0, layout.lines.size()}};
    if (part == Part::top_level)
        spans = {{0, outputs_section_.begin}, {outputs_section_.end, layout.lines.size()}};
    // Blocks go to outputs by position, so Jinja that adds or removes outputs shifts them.
    if (part != Part::whole_file && output && !layout.blocks.empty())
        spans.push_back(layout.blocks[std::min(*output, layout.blocks.size() - 1)]);

    std::vector<std::size_t> indexes;
    for (const auto& [begin, end] : spans)
        for (std::size_t index = begin; index < end; ++index)
            if (!layout.lines[index].empty()) indexes.push_back(index);
    return indexes;
}

const UsedKeys::Findings& UsedKeys::findings(Layout& layout, Part part,
                                             std::optional<std::size_t> output) {
    const auto [entry, is_new] = layout.findings.try_emplace({part, output});
    Findings& found = entry->second;
    if (!is_new) return found;

    enum class Requirements { ahead, inside, behind } requirements = Requirements::ahead;
    for (const auto index : lines_in(layout, part, output)) {
        if (&layout == &written_) {
            add_all(found.all, selector_keys_[index]);
            continue;
        }
        const Text line = layout.lines[index];
        if (requirements == Requirements::inside && ends_block(line))
            requirements = Requirements::behind;
        if (requirements == Requirements::ahead && has_text(line, "requirements:"))
            requirements = Requirements::inside;
        if (!line_keys_[index]) line_keys_[index] = keys_in_line(line, config_);
        add_all(found.all, *line_keys_[index]);
        if (requirements == Requirements::inside)
            add_all(found.in_requirements, *line_keys_[index]);
        found.has_package_section |= has_text(line, "package:");
    }
    return found;
}

Keys UsedKeys::used(const Package& package, const Page& page, Part part) {
    const Package& top = page.document.top;
    const auto& places = page.document.output_places;
    const auto listed = places.find(package.name);
    const auto output = listed == places.end() ? std::nullopt : std::optional(listed->second);

    Layout& layout = layout_of(page);
    const Findings& found = findings(layout, part, output);
    Keys keys = found.all;
    add_all(keys, findings(written_, part, output).all);
    if (part != Part::whole_file) drop_unlinked(keys, found.in_requirements, package);

    // Which scripts count depends on the package's own text, whichever part is asked for.
    const Part own =
        top.name.empty() || package.name == top.name ? Part::top_level : Part::own_block;
    add_all(keys, findings(layout, own, output).has_package_section ? build_script_keys_
                                                                    : in_output_script(package));

    if (package.noarch.empty()) keys.insert("target_platform");
    keys.insert("channel_targets");
    for (const auto& key : package.force_ignore_keys) keys.erase(key);
    keys.insert(package.force_use_keys.begin(), package.force_use_keys.end());
    std::erase_if(keys, [&](const std::string& key) { return !config_.has(key); });
    return keys;
}

Keys UsedKeys::in_output_script(const Package& package) {
    const bool is_shell = package.script.ends_with(".sh");
    if (!is_shell && !package.script.ends_with(".bat")) return {};
    if (const auto known = output_script_keys_.find(package.script);
        known != output_script_keys_.end())
        return known->second;

    const auto file = folder_.files.find(Path(package.script).lexically_normal().generic_string());
    if (file == folder_.files.end()) {
        Strings names;
        for (const auto& entry : folder_.files) names.push_back(entry.first);
        throw InputError(package.script_position,
                         "the script '" + package.script + "' of '" + package.name +
                             "' is not in the recipe folder",
                         suggest(package.script, names));
    }
    return output_script_keys_[package.script] = is_shell
                                                     ? keys_in_shell_script(file->second, config_)
                                                     : keys_in_batch_script(file->second, config_);
}

/// A package that is only run with, or a Python that only drives the build, does not make variants.
void UsedKeys::drop_unlinked(Keys& keys, const Keys& in_requirements,
                             const Package& package) const {
    const auto tools = config_.extended.find("ignore_build_only_deps");
    const Strings build_tools =
        tools == config_.extended.end() ? Strings{"python", "numpy"} : texts(tools->second);
    const Keys build = keys_named_by(package.build), host = keys_named_by(package.host);
    for (const auto& key : in_requirements) {
        if (host.contains(key)) continue;
        if (has_item(package.run, key) ? !build.contains(key)
                                       : build.contains(key) && has_item(build_tools, key))
            keys.erase(key);
    }
}

} // namespace megabuild::recipe::v0
