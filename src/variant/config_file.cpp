#include "variant/config_file.hpp"

#include "variant/file_checks.hpp"

#include <functional>
#include <unordered_set>

namespace megabuild::variant {
namespace {

using Syntax = ConfigFile::Syntax;

yaml::Node parse_keys(const std::string& text, const std::string& path) {
    auto root = yaml::parse(text, path, warn_of_repeated_key);
    if (!root.is_map() && !root.is_null())
        throw InputError(root.position, "expected keys with lists of values",
                         "write 'python:', then '  - 3.12'");
    return root;
}

void add_values(const yaml::Node& node, Syntax syntax, Values& values) {
    if (node.is_map())
        throw InputError(
            node.position, "a variant value must be text, not a mapping",
            node.find("if")
                ? "'if' belongs in variants.yaml; here, end the line with '# [condition]'"
                : "quote a value that holds ': '");
    for (const auto& item : node.items) add_values(item, syntax, values);
    if (node.is_sequence()) return;

    Value value{node.text, node.position};
    if (syntax == Syntax::conditions && !node.quoted) {
        if (const auto lowered = to_lower(node.text); lowered == "true" || lowered == "false")
            value.text = lowered;
        const auto number = parse_integer(node.text);
        value.is_integer = number && std::to_string(*number) == node.text;
    }
    values.push_back(std::move(value));
}

std::vector<ZipGroup> read_zip_groups(const yaml::Node& node) {
    if (node.is_scalar() || node.is_map())
        throw InputError(node.position, "zip_keys must be a list of groups",
                         "start each group with '- - key'");
    std::vector<ZipGroup> groups;
    ZipGroup flat{.is_flat = true};
    const auto add_key = [](const yaml::Node& key, ZipGroup& group) {
        if (!key.is_scalar())
            throw InputError(key.position, "a group of zip_keys must be a list of key names");
        group.keys.push_back(key_of(key.text));
    };
    for (const auto& item : node.items) {
        if (item.is_scalar() || item.is_map()) {
            if (flat.keys.empty()) flat.origin = item.position;
            add_key(item, flat);
        }
        ZipGroup group{.origin = item.position};
        for (const auto& key : item.items) add_key(key, group);
        if (!group.keys.empty()) groups.push_back(std::move(group));
    }
    if (flat.keys.empty()) return groups;
    if (!groups.empty()) throw flat_list_error(flat);
    return {flat};
}

RunPins read_run_pins(const yaml::Node& node) {
    if (!node.is_map() && !node.is_null())
        throw InputError(node.position,
                         "pin_run_as_build must map packages to their min_pin and max_pin");
    RunPins pins;
    for (const auto& package : node.entries) {
        if (package.value.is_scalar()) pins[package.key]["max_pin"] = package.value.text;
        for (const auto& bound : package.value.entries)
            if (!bound.value.text.empty()) pins[package.key][bound.key] = bound.value.text;
    }
    return pins;
}

void add_entry(const yaml::Entry& entry, Syntax syntax, Layer& layer) {
    warn_of_idle_entry(entry);
    if (entry.key == "zip_keys") {
        layer.zip_groups = read_zip_groups(entry.value);
    } else if (entry.key == "pin_run_as_build") {
        layer.pin_run_as_build = read_run_pins(entry.value);
    } else if (entry.key == "__migrator") {
        layer.migrator = entry.value;
    } else if (entry.key == "migrator_ts") {
        layer.timestamp = entry.value;
    } else if (!entry.value.is_map()) { // conda-build passes a mapping on, and never to a job file.
        WrittenList list{.position = entry.position};
        if (entry.value.is_sequence() || !entry.value.text.empty())
            add_values(entry.value, syntax, list.values);
        if (list.values.empty()) return;
        if (syntax == Syntax::selectors && has_text(entry.key, "-"))
            throw InputError(entry.position, "the key '" + entry.key + "' has a dash",
                             "write '" + key_of(entry.key) + "'");
        layer.lists[syntax == Syntax::conditions ? key_of(entry.key) : entry.key] = std::move(list);
    }
}

bool starts_key(std::string_view line) {
    return !line.empty() && std::string_view(" \t#-").find(line.front()) == std::string_view::npos;
}

/// The key that a line starts with.
std::string key_on(std::string_view line) {
    return std::string(trim(line.substr(0, line.find(':'))));
}

std::map<int, std::string> keys_by_line(const std::string& text) {
    std::map<int, std::string> keys;
    int number = 0;
    for (const auto& line : split_lines(text))
        if (++number; starts_key(line)) keys.emplace(number, key_on(line));
    return keys;
}

/// A file split into two texts. Each has empty lines in place of the other's, so line numbers hold.
struct Parts {
    /// The keys that read the same on every platform, and those that a selector touches.
    std::string constant, selected;
};

Parts separate_selected_keys(const std::string& text) {
    struct Block {
        std::string key;
        Strings lines;
    };
    std::vector<Block> blocks(1);
    Keys selected_keys, seen_keys;
    for (auto& line : split_lines(text)) {
        const bool is_comment = trim(line).starts_with('#');
        const bool has_selector = !is_comment && jinja::split_selector(line);
        if (starts_key(line)) {
            // Values whose key is dropped fall to the key above.
            if (has_selector) selected_keys.insert(blocks.back().key);
            blocks.push_back({key_on(line)});
            if (!seen_keys.insert(blocks.back().key).second)
                selected_keys.insert(blocks.back().key);
        }
        if (has_selector) selected_keys.insert(blocks.back().key);
        blocks.back().lines.push_back(is_comment ? "" : std::move(line));
    }

    Parts parts;
    for (const auto& block : blocks) {
        const bool is_selected = selected_keys.contains(block.key);
        for (const auto& line : block.lines)
            (is_selected ? parts.selected : parts.constant).append(line) += '\n';
        (is_selected ? parts.constant : parts.selected).append(block.lines.size(), '\n');
    }
    return parts;
}

/// Adds a node to `items`, or for an `if` the items of the branch that holds.
void add_chosen(const yaml::Node& node, const jinja::Scope& names, std::vector<yaml::Node>& items) {
    const yaml::Node* condition = node.find("if");
    if (!condition) {
        auto& copy = items.emplace_back(node);
        copy.items.clear();
        for (const auto& item : node.items) add_chosen(item, names, copy.items);
        return;
    }
    if (!node.find("then")) throw InputError(node.position, "this 'if' has no 'then'");
    for (const auto& entry : node.entries)
        if (const Strings known{"if", "then", "else"}; !has_item(known, entry.key))
            throw InputError(entry.position, "'" + entry.key + "' cannot stand beside 'if'",
                             suggest(entry.key, known));
    const jinja::Expression test(condition->text, jinja::Dialect::selector, condition->position);
    warn_of_unknown_names(test, names);
    const yaml::Node& branch = node[test.evaluate(names).truthy() ? "then" : "else"];
    for (const auto& item : branch.items) add_chosen(item, names, items);
    if (branch.is_scalar() || branch.is_map()) add_chosen(branch, names, items);
}

/// A migration's message may quote selectors that are meant for a recipe.
std::set<int> commit_message_lines(const std::string& text) {
    std::set<int> numbers;
    if (!has_text(text, "commit_message:")) return numbers;
    std::size_t key_margin = std::string::npos;
    int number = 0;
    for (const auto& line : split_lines(text)) {
        ++number;
        if (const std::size_t margin = line.find_first_not_of(' '); margin > key_margin)
            numbers.insert(number);
        else
            key_margin = trim(line).starts_with("commit_message:") ? margin : std::string::npos;
    }
    return numbers;
}

} // namespace

InputError flat_list_error(const ZipGroup& group) {
    return {group.origin, "zip_keys is a flat list: '" + group.keys.front() + "' is in no group",
            "nest " + join(group.keys, ", ") + " in a list of their own, which starts '- - key'"};
}

ConfigFile::ConfigFile(File file, Syntax syntax) : file_(std::move(file)), syntax_(syntax) {
    if (syntax == Syntax::conditions) {
        conditional_ = parse_keys(file_.text, file_.path);
        warn_of_comment_selectors(file_);
        return;
    }
    written_keys_ = keys_by_line(file_.text);
    // An anchor ties keys together, so they cannot be parsed apart.
    const bool has_anchor = has_text(file_.text, ": &") || has_text(file_.text, "- &");
    const Parts parts =
        has_anchor ? Parts{.selected = file_.text} : separate_selected_keys(file_.text);
    for (const auto& entry : parse_keys(parts.constant, file_.path).entries)
        add_entry(entry, syntax, constant_);
    selected_text_ = parts.selected;
    selected_.emplace(selected_text_, file_.path, jinja::FinalLists::kept);
}

WrittenLists ConfigFile::take_independent_lists(std::string other_text) {
    other_text += "\n" + selected_text_;
    for (const auto& group : constant_.zip_groups) other_text += " " + join(group.keys, " ");
    if (const auto extending = constant_.lists.find("extend_keys");
        extending != constant_.lists.end())
        other_text += " " + join(texts(extending->second.values), " ");
    // Some files may spell a key with dashes or dots.
    other_text += " " + key_of(other_text);
    std::ranges::replace_if(other_text, std::not_fn(is_word_letter), ' ');
    const Strings words = split_words(other_text);
    const std::unordered_set<std::string_view> named(words.begin(), words.end());

    WrittenLists independent;
    for (auto at = constant_.lists.begin(); at != constant_.lists.end();) {
        const auto list = at++;
        if (!named.contains(list->first) && std::ranges::all_of(list->first, is_word_letter))
            independent.insert(independent.end(), constant_.lists.extract(list));
    }
    return independent;
}

Layer ConfigFile::on(const jinja::Scope& names) const {
    return syntax_ == Syntax::selectors ? with_selectors(names) : with_conditions(names);
}

Layer ConfigFile::with_selectors(const jinja::Scope& names) const {
    // Every platform has the same names, so the first one is enough.
    if (selections_.empty()) {
        const std::set<int> prose = commit_message_lines(file_.text);
        for (const auto& selector : selected_->expressions())
            if (!prose.contains(selector.position().line)) warn_of_unknown_names(selector, names);
    }
    const auto truths = selected_->evaluate(names);
    auto selection = selections_.find(truths);
    if (selection == selections_.end())
        selection =
            selections_.emplace(truths, parse_keys(selected_->apply(truths), file_.path)).first;
    Layer layer = constant_;
    for (const auto& entry : selection->second.entries) {
        warn_of_stray_values(entry, written_keys_);
        add_entry(entry, syntax_, layer);
    }
    warn_of_absent_primary_key(layer.migrator, written_keys_);
    return layer;
}

Layer ConfigFile::with_conditions(const jinja::Scope& names) const {
    Layer layer;
    for (const auto& entry : conditional_.entries) {
        std::vector<yaml::Node> chosen;
        add_chosen(entry.value, names, chosen);
        if (entry.value.find("if"))
            add_entry(
                {entry.key, {.kind = yaml::Node::Kind::sequence, .items = chosen}, entry.position},
                syntax_, layer);
        else
            add_entry({entry.key, chosen.front(), entry.position}, syntax_, layer);
    }
    // As in rattler-build, a key that its conditions leave empty drops out of its group.
    for (auto& group : layer.zip_groups)
        std::erase_if(group.keys, [&](const auto& key) {
            return conditional_.find(key) && !layer.lists.contains(key);
        });
    std::erase_if(layer.zip_groups, [](const ZipGroup& group) { return group.keys.empty(); });
    return layer;
}

} // namespace megabuild::variant
