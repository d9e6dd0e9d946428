#include "recipe/v0/document.hpp"

#include "recipe/outline.hpp"
#include "recipe/v0/names.hpp"

namespace megabuild::recipe::v0 {
namespace {

using yaml::Node;

/// A section in which one map's keys hide those of another.
struct Overlay {
    const Node& own;
    const Node& inherited;

    const Node& operator[](std::string_view key) const {
        return own.find(key) ? own[key] : inherited[key];
    }
};

const Node absent;

const Node& section(const Node& parent, std::string_view key) {
    const Node& node = parent[key];
    const bool is_empty = node.text.empty() && node.items.empty();
    if (!node.is_map() && !node.is_null() && !is_empty)
        throw InputError(node.position, "'" + std::string(key) + "' must be a map");
    return node;
}

std::string text_of(const Node& node, const std::string& key) {
    if (node.is_map() || node.is_sequence())
        throw InputError(node.position, "'" + key + "' must be text");
    return node.is_null() ? "" : node.text;
}

bool is_true(const Node& node, const std::string& key) {
    const std::string word = to_lower(text_of(node, key));
    return !word.empty() && !has_item(Strings{"false", "no", "n", "off"}, word);
}

Strings list_of(const Node& node, const std::string& key) {
    if (node.is_map()) throw InputError(node.position, "'" + key + "' must be a list");
    if (node.is_scalar())
        return trim(node.text).empty() ? Strings{} : Strings{std::string(trim(node.text))};
    Strings items;
    for (const auto& item : node.items) {
        if (item.is_map() || item.is_sequence())
            throw InputError(item.position, "an item of '" + key + "' must be text",
                             "look for a stray ':' or '-'");
        if (item.is_scalar() && !trim(item.text).empty()) items.emplace_back(trim(item.text));
    }
    return items;
}

void refuse_placeholder(const Node& node, const std::string& key) {
    if (has_text(node.text, placeholder_text))
        throw needs_the_source(node.position, "'" + key + "'");
}

std::string name_of(const Node& node) {
    refuse_placeholder(node, "name");
    return text_of(node, "name");
}

std::string noarch_of(const Node& node) {
    if (!is_true(node, "noarch") || node.text == "None") return "";
    refuse_placeholder(node, "noarch");
    if (node.text == "python" || node.text == "generic") return node.text;
    if (to_lower(node.text) == "true") return "generic";
    throw InputError(node.position, "'" + node.text + "' is no kind of noarch",
                     suggest(node.text, {"python", "generic"}));
}

long long build_number_of(const Node& node, long long fallback) {
    const std::string text = text_of(node, "number");
    if (text.empty() || text == "None" || has_text(text, placeholder_text)) return fallback;
    if (const auto number = parse_integer(text)) return *number;
    throw InputError(node.position, "the build number '" + text + "' is not an integer");
}

void read_build(const Overlay& build, Package& package) {
    refuse_placeholder(build["skip"], "skip");
    // To conda-build any list with an item is true, even one that holds `false`.
    package.skip =
        build["skip"].is_sequence() ? !build["skip"].items.empty() : is_true(build["skip"], "skip");
    package.noarch =
        is_true(build["noarch_python"], "noarch_python") ? "python" : noarch_of(build["noarch"]);
    package.build_number = build_number_of(build["number"], package.build_number);
    package.build_string = text_of(build["string"], "string");
    package.build_string_position = build["string"].position;
    package.force_use_keys = list_of(build["force_use_keys"], "force_use_keys");
    package.force_ignore_keys = list_of(build["force_ignore_keys"], "force_ignore_keys");
}

/// An output's requirements can be a plain list, which counts for both host and run.
void read_requirements(const Overlay& requirements, Package& package) {
    const bool is_plain = !requirements.own.is_map() && !requirements.own.is_null();
    package.build = list_of(requirements["build"], "build");
    package.host = list_of(is_plain ? requirements.own : requirements["host"], "host");
    package.run = list_of(is_plain ? requirements.own : requirements["run"], "run");
    package.run_constrained = list_of(requirements["run_constrained"], "run_constrained");
}

/// The jobs do not depend on these sections, so nothing in them is refused.
void add_texts(const Node& node, Strings& texts) {
    if (node.is_scalar() && !node.text.empty()) texts.push_back(node.text);
    for (const auto& item : node.items) add_texts(item, texts);
}

/// `top` is the recipe's top level if this is the package that it names, and otherwise null.
Details details_of(const Node& own, const Node& top, const Node& root) {
    const Node& test = Overlay{own, top}["test"];
    Strings tests;
    for (const char* key : {"commands", "downstreams", "imports", "script"})
        add_texts(test[key], tests);
    Details details{.has_tests = !tests.empty(), .is_top_level = !top.is_null()};
    add_texts(Overlay{own["about"], root["about"]}["license_file"], details.license_files);
    for (const char* key : {"script_env", "script"})
        add_texts(Overlay{own["build"], top["build"]}[key], details.script);
    add_texts(own["script"], details.script);
    return details;
}

Package read_top(const Node& root) {
    const Node& package = section(root, "package");
    Package top{.name = name_of(package["name"]),
                .version = text_of(package["version"], "version")};
    top.position = package.find("name") ? package["name"].position : root.position;
    top.version_position = package["version"].position;
    read_build({section(root, "build"), absent}, top);
    read_requirements({section(root, "requirements"), absent}, top);
    top.details = details_of(absent, root, root);
    return top;
}

/// `top_build` is the top level's build section under that of the output with the same name.
Package read_output(const Node& node, const Node& root, const Package& top,
                    const Overlay& top_build) {
    if (!node.is_map())
        throw InputError(node.position, "an output must be a map", "start it with '- name:'");
    Package output{
        .name = name_of(node["name"]), .version = top.version, .build_number = top.build_number};
    output.position = node.position;
    output.version_position = top.version_position;
    if (output.name.empty() && (!node.find("type") || node["type"].text.starts_with("conda")))
        throw InputError(node.position, "this output has no name");
    output.script = text_of(node["script"], "script");
    output.script_position = node["script"].position;
    output.details = details_of(node, output.name == top.name ? root : absent, root);

    if (output.name == top.name) {
        read_build(top_build, output);
        read_requirements({node["requirements"], root["requirements"]}, output);
        return output;
    }
    if (const auto version = text_of(node["version"], "version"); !version.empty()) {
        output.version = version;
        output.version_position = node["version"].position;
    }
    output.build_number = build_number_of(node["number"], build_number_of(top_build["number"], 0));
    if (node.find("build")) {
        read_build({section(node, "build"), absent}, output);
    } else {
        read_build(top_build, output);
        output.noarch = noarch_of(node["noarch"]);
    }
    read_requirements({node["requirements"], absent}, output);
    for (Strings* list : {&output.build, &output.host, &output.run})
        std::erase_if(*list, [&](const std::string& item) {
            return split_words(item).front() == output.name;
        });
    return output;
}

void add_sources(const Node& node, std::vector<Source>& sources) {
    static const std::map<std::string, std::string> renamed = {
        {"git_branch", "rev"}, {"git_rev", "rev"}, {"git_tag", "rev"}, {"git_url", "git"}};
    for (const auto& item : node.items) add_sources(item, sources);
    Source source;
    for (const auto& [key, value, _] : node.entries) {
        const Node& scalar = key == "url" && !value.items.empty() ? value.items.front() : value;
        if (!scalar.is_scalar() || scalar.text == "None") continue;
        source[renamed.contains(key) ? renamed.at(key) : key] = scalar.text;
    }
    if (!source.empty()) sources.push_back(std::move(source));
}

Document read_root(const Node& root) {
    if (!root.is_map())
        throw InputError(root.position, "the recipe must be a map with 'package' or 'outputs'");
    Document document{.top = read_top(root)};
    document.feedstock_name = text_of(section(root, "extra")["feedstock-name"], "feedstock-name");
    add_sources(root["source"], document.sources);

    const Node& outputs = root["outputs"];
    if (!outputs.is_sequence() && !outputs.is_null())
        throw InputError(outputs.position, "'outputs' must be a list",
                         "start each output with '- name:'");
    if (outputs.items.empty() && document.top.name.empty())
        throw InputError(document.top.position, "the recipe has no package name");

    const auto namesake = std::ranges::find(outputs.items, document.top.name,
                                            [](const Node& output) { return output["name"].text; });
    const Overlay top_build{namesake == outputs.items.end() ? absent : section(*namesake, "build"),
                            root["build"]};
    for (const auto& node : outputs.items)
        if (!node.is_null())
            document.outputs.push_back(read_output(node, root, document.top, top_build));
    for (std::size_t place = 0; place < document.outputs.size(); ++place)
        document.output_places.try_emplace(document.outputs[place].name, place);
    return document;
}

} // namespace

Document read_document(const jinja::Rendering& rendering, const std::string& file,
                       bool with_outline, SectionParser& parser) {
    const auto in_source = [&](const Position& rendered) {
        return Position{file, rendering.source_line(rendered.line)};
    };
    try {
        const Node root = parser.parse(rendering.text, file);
        Document document = read_root(root);
        const auto outline =
            with_outline ? std::make_shared<Outline>(outline_of(root, rendering)) : nullptr;
        const auto finish = [&](Package& package) {
            package.details.outline = outline;
            for (Position* position : {&package.position, &package.script_position,
                                       &package.version_position, &package.build_string_position})
                *position = in_source(*position);
        };
        finish(document.top);
        std::ranges::for_each(document.outputs, finish);
        return document;
    } catch (const InputError& error) {
        throw InputError(in_source(error.position), error.what(), error.hint);
    }
}

} // namespace megabuild::recipe::v0
