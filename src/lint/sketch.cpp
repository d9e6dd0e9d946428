#include "lint/sketch.hpp"

#include "jinja/builtins.hpp"
#include "jinja/selectors.hpp"
#include "recipe/conda_functions.hpp"
#include "variant/selector_names.hpp"

namespace megabuild::lint {
namespace {

constexpr std::string_view unknown_text = "$unknown";

class Unknown : public jinja::Object {
public:
    std::string text() const override { return std::string(unknown_text); }
    bool is_placeholder() const override { return true; }
    bool truthy() override {
        was_tested = true;
        return true;
    }

    bool was_tested = false;
};

jinja::Scope open_names(jinja::Dialect dialect, const std::shared_ptr<Unknown>& unknown) {
    jinja::Scope scope;
    for (const std::string name : {"compiler", "stdlib", "cdt", "pin_subpackage", "pin_compatible"})
        scope.define(name, [name](const jinja::Arguments& arguments) {
            const auto& given = arguments.positional;
            return "$" + name + "(" +
                   (given.empty() ? std::string(unknown_text) : given.front().text()) + ")";
        });
    scope.resolve_with([=](const std::string& name) -> std::optional<jinja::Value> {
        if (jinja::find_builtin(name, dialect)) return std::nullopt;
        return jinja::Value(std::shared_ptr<jinja::Object>(unknown));
    });
    return scope;
}

void point_into_template(yaml::Node& node, const jinja::Rendering& rendering) {
    node.position.line = rendering.source_line(node.position.line);
    for (auto& item : node.items) point_into_template(item, rendering);
    for (auto& entry : node.entries) {
        entry.position.line = rendering.source_line(entry.position.line);
        point_into_template(entry.value, rendering);
    }
}

yaml::Node expanded_meta_yaml(const std::string& text, const std::string& file) {
    const jinja::Rendering rendering =
        jinja::Template(text, jinja::Syntax::meta_yaml(), {file, 1})
            .render_with_lines(open_names(jinja::Dialect::meta_yaml, std::make_shared<Unknown>()));
    yaml::Node root = yaml::parse(rendering.text, file, yaml::Duplicates::last_wins);
    point_into_template(root, rendering);
    return root;
}

yaml::Node meta_yaml_sketch(const TextFile& file) {
    const jinja::SelectedText text(join(file.lines, "\n"), file.path);
    try {
        return expanded_meta_yaml(text.apply(std::vector<bool>(text.expressions().size(), true)),
                                  file.path);
    } catch (const InputError&) {
        // Lines that exclude one another need not make one document.
        return expanded_meta_yaml(
            text.apply(text.evaluate(variant::selector_names("linux-64", {}))), file.path);
    }
}

class RecipeYamlSketcher {
public:
    yaml::Node sketch(const TextFile& file) {
        yaml::Node root =
            yaml::parse(join(file.lines, "\n"), file.path, yaml::Duplicates::last_wins);
        for (const auto& entry : root["context"].entries)
            scope_.set(entry.key, context_value(entry.value));
        for (auto& entry : root.entries) fill_in(entry.value, false);
        return root;
    }

private:
    jinja::Value unknown() const { return std::shared_ptr<jinja::Object>(unknown_); }

    jinja::Value evaluate(const yaml::Node& node) {
        unknown_->was_tested = false;
        try {
            return jinja::Template(node.text, syntax_, node.position).evaluate(scope_);
        } catch (const InputError&) {
            return unknown(); // Rendering reports it, if it matters.
        }
    }

    jinja::Value context_value(const yaml::Node& node) {
        if (!node.is_scalar()) return unknown();
        if (const auto number = parse_integer(node.text); number && !node.quoted) return *number;
        if (!node.quoted && (node.text == "true" || node.text == "false"))
            return node.text == "true";
        const jinja::Value value = evaluate(node);
        return unknown_->was_tested ? unknown() : value;
    }

    /// An item that some variants have is kept. A key's value must hold for them all.
    void fill_in(yaml::Node& node, bool is_item) {
        for (auto& item : node.items) fill_in(item, true);
        for (auto& entry : node.entries)
            if (entry.key != "if") fill_in(entry.value, entry.key == "then" || entry.key == "else");
        if (!has_text(node.text, "${{")) return;
        const jinja::Value value = evaluate(node);
        node.text = (unknown_->was_tested && !is_item) || value.is_sequence()
                        ? std::string(unknown_text)
                        : value.text();
        node.quoted = true;
    }

    const jinja::Syntax syntax_ = jinja::Syntax::recipe_yaml();
    std::shared_ptr<Unknown> unknown_ = std::make_shared<Unknown>();
    jinja::Scope scope_ = open_names(jinja::Dialect::recipe_yaml, unknown_);
};

void add_items(const yaml::Node& list, Nodes& items) {
    if (list.find("if")) {
        for (const char* branch : {"then", "else"}) add_items(list[branch], items);
    } else if (list.is_sequence()) {
        for (const auto& item : list.items) add_items(item, items);
    } else if (list.is_map() || (list.is_scalar() && !trim(list.text).empty())) {
        items.push_back(&list);
    }
}

void add_scalars(const yaml::Node& node, Nodes& scalars) {
    if (node.is_scalar()) scalars.push_back(&node);
    for (const auto& item : node.items) add_scalars(item, scalars);
    for (const auto& entry : node.entries)
        if (entry.key != "if") add_scalars(entry.value, scalars);
}

} // namespace

const yaml::Node& Section::name() const {
    for (const char* key : {"package", "recipe", "staging"})
        if (node->find(key)) return (*node)[key]["name"];
    return (*node)["name"];
}

Nodes Section::requirements(std::string_view list) const {
    const yaml::Node& all = (*node)["requirements"];
    // An output of a meta.yaml may have one plain list, which counts for both.
    if (all.is_sequence()) return list == "host" || list == "run" ? items_of(all) : Nodes();
    return items_of(all[list]);
}

yaml::Node sketch_of(const Subject& subject) {
    try {
        return subject.inputs.format == recipe::Format::meta_yaml
                   ? meta_yaml_sketch(subject.recipe)
                   : RecipeYamlSketcher().sketch(subject.recipe);
    } catch (const InputError&) {
        return {};
    }
}

std::vector<Section> sections_of(const yaml::Node& root) {
    std::vector<Section> sections{{&root, true}};
    for (const yaml::Node* output : items_of(root["outputs"]))
        if (output->is_map()) sections.push_back({output});
    return sections;
}

Nodes items_of(const yaml::Node& list) {
    Nodes items;
    add_items(list, items);
    return items;
}

Nodes scalars_in(const yaml::Node& node) {
    Nodes scalars;
    add_scalars(node, scalars);
    return scalars;
}

const yaml::Node* item_for(const Nodes& requirements, std::string_view package) {
    const auto found = std::ranges::find(requirements, package, [](const yaml::Node* item) {
        return recipe::package_name(item->text);
    });
    return found == requirements.end() ? nullptr : *found;
}

bool is_known(const yaml::Node& node) {
    return !has_text(node.text, "$");
}

const yaml::Entry* entry_of(const yaml::Node& map, std::string_view key) {
    const auto found = std::ranges::find(map.entries, key, &yaml::Entry::key);
    return found == map.entries.end() ? nullptr : &*found;
}

} // namespace megabuild::lint
