#include "engine/rattler_output.hpp"

#include "base/archive.hpp"
#include "base/json.hpp"
#include "base/yaml.hpp"
#include "engine/description.hpp"
#include "recipe/conda_functions.hpp"
#include "variant/config.hpp"

namespace megabuild::engine {
namespace {

using json::Json;

/// The value at a path of keys, or null.
Json part_at(const Json& node, const std::string& pointer) {
    return node.is_object() ? node.value(Json::json_pointer(pointer), Json()) : Json();
}

void append(Strings& list, const Strings& more) {
    for (const auto& item : more) add_once(list, item);
}

/// An entry of a list of requirements is a spec, or a pin with a name.
Strings required_names(const Json& node, bool pins_only = false) {
    if (node.is_string())
        return pins_only ? Strings()
                         : Strings{to_lower(recipe::package_name(node.get<std::string>()))};
    if (node.contains("pin_subpackage")) return {node["pin_subpackage"].at("name")};
    if (node.contains("pin_compatible"))
        return required_names(node["pin_compatible"].at("name"), pins_only);
    Strings names;
    if (node.is_structured())
        for (const auto& part : node) append(names, required_names(part, pins_only));
    return names;
}

Source read_source(const Json& node) {
    Source source{.patches = texts_in(part_at(node, "/patches")), .description = node.dump()};
    if (node.contains("path")) {
        source.kind = Source::Kind::path;
        source.location = node["path"];
        source.follows_gitignore = node.value("use_gitignore", true);
        source.follows_package_ignore = true;
        source.is_plain_copy = node.size() == 1 + node.count("use_gitignore");
    } else if (node.contains("git")) {
        source.kind = Source::Kind::git;
        source.location = node["git"];
        // The engine gives a branch or a tag by its full name.
        source.revision = node.value("rev", "HEAD");
    } else {
        source.location = texts_in(node.at("url")).at(0);
        source.has_checksum = node.contains("sha256") || node.contains("md5");
    }
    return source;
}

/// A script may be a bare file name, and may lack its ending.
Strings script_files(const Json& script) {
    Strings files;
    for (const auto& name :
         script.is_string() ? texts_in(script) : texts_in(part_at(script, "/file")))
        if (!has_text(name, "\n")) append(files, {name, name + ".sh", name + ".bat"});
    return files;
}

Work read_work(const Json& node) {
    Work work{
        .build = {lines_of(part_at(node, "/build")), script_files(part_at(node, "/build/script"))},
        .requirements = lines_of(part_at(node, "/requirements"))};
    for (const auto& source : node.value("source", Json::array()))
        work.sources.push_back(read_source(source));
    return work;
}

void add_build_needs(const Json& node, Needs& needs) {
    for (const char* list : {"/requirements/build", "/requirements/host"})
        append(needs.build, required_names(part_at(node, list)));
}

/// A requirement with no version takes the variant's.
Strings build_specs(const Json& node, const Output& output) {
    Strings specs;
    for (const auto& requirement : part_at(node, "/requirements/build")) {
        if (!requirement.is_string()) continue;
        std::string& spec = specs.emplace_back(requirement);
        if (const auto value = output.variant.find(variant::key_of(spec));
            value != output.variant.end())
            spec += " " + value->second +
                    (value->second.find_first_of("*<>= ") == std::string::npos ? ".*" : "");
    }
    return specs;
}

/// In the engine's globs, a wildcard also matches a slash. So only the text before one is known.
Strings starts_of(const Json& globs) {
    Strings starts = texts_in(globs.is_object() ? part_at(globs, "/include") : globs);
    if (globs.is_object() && starts.empty()) return {""};
    for (auto& start : starts) {
        // From 0.67, the engine fills this in only when it packages.
        if (const auto end = start.find("}}/");
            end != start.npos && has_text(start.substr(0, end), "SRC_DIR"))
            start.erase(0, end + 3);
        if (start == "." || start.starts_with("./")) start.erase(0, 2);
        start.erase(std::min(start.size(), start.find_first_of("*?[{\\")));
    }
    // These match nothing in the work folder.
    std::erase_if(starts, [](const std::string& start) {
        return Path(start).has_root_path() || has_item(Path(start), Path(".."));
    });
    return starts;
}

Strings packaged_sources_of(const Json& recipe) {
    Strings all = starts_of(part_at(recipe, "/about/license_file"));
    for (const auto& test : recipe.value("tests", Json::array()))
        append(all, starts_of(part_at(test, "/files/source")));
    std::ranges::sort(all);
    Strings shortest;
    for (const auto& start : all)
        if (shortest.empty() || !start.starts_with(shortest.back())) shortest.push_back(start);
    return shortest;
}

void add_tests(const Json& tests, Output& output) {
    output.tests.text = lines_of(tests);
    for (const auto& test : tests) {
        append(output.tests.files, script_files(part_at(test, "/script")));
        append(output.tests.files, texts_in(part_at(test, "/files/recipe")));
        for (const char* list : {"/requirements", "/downstream"})
            append(output.needs.test, required_names(part_at(test, list)));
    }
}

Output read_output(const Json& node) {
    const Json &recipe = node.at("recipe"), &configuration = node.at("build_configuration");
    const std::string name = recipe.at("package").at("name");
    const std::string version = recipe["package"].at("version");
    Output output{.name = to_lower(name),
                  .package = configuration.at("target_platform").get<std::string>() + "/" +
                             join({to_lower(name), version, recipe.at("build").at("string")}, "-") +
                             ".conda",
                  .release = release_of(version, recipe["build"].value("number", 0LL)),
                  .build_number = recipe["build"].value("number", 0LL),
                  .variant = variant_of(configuration.at("variant")),
                  .context = version + "\n" + lines_of(part_at(recipe, "/context")),
                  .own = read_work(recipe),
                  .about = {lines_of({part_at(recipe, "/about"), part_at(recipe, "/extra")}),
                            texts_in(part_at(recipe, "/about/license_file"))}};
    output.packaged_sources = packaged_sources_of(recipe);
    output.excluded_files = texts_in(part_at(recipe, "/build/files/exclude"));
    const bool is_merged = part_at(recipe, "/build/merge_build_and_host_envs") == true;
    if (is_merged) output.own.merged_specs = build_specs(recipe, output);
    add_build_needs(recipe, output.needs);
    output.needs.run = required_names(part_at(recipe, "/requirements/run"));
    output.needs.exported = required_names(part_at(recipe, "/requirements/run_exports"));
    output.needs.pinned = required_names(part_at(recipe, "/requirements"), true);
    // The versions and builds behind its pins.
    for (const auto& pinned : output.needs.pinned)
        output.own.requirements += lines_of(part_at(configuration, "/subpackages/" + pinned));
    add_tests(recipe.value("tests", Json::array()), output);
    for (const auto& staging : recipe.value("staging_caches", Json::array())) {
        if (staging.at("name") != part_at(recipe, "/inherits_from/cache_name")) continue;
        output.tree = staging["name"];
        output.staging = read_work(staging);
        output.own.build.text += lines_of(recipe["inherits_from"]);
        if (is_merged) output.staging.merged_specs = build_specs(staging, output);
        add_build_needs(staging, output.needs);
    }
    return output;
}

Environments read_environments(const Json& finalized) {
    Environments environments;
    for (const std::string name : {"build", "host"}) {
        for (const auto& asked : part_at(finalized, "/" + name + "/specs"))
            environments.specs[name].push_back(
                asked.at(asked.contains("spec") ? "spec" : "source"));
        for (const auto& package : part_at(finalized, "/" + name + "/resolved")) {
            environments.solve[name][package.at("name")] = {
                package.at("version"), package.at("build"), package.value("sha256", "")};
            append(environments.depends[package.at("name")],
                   required_names(part_at(package, "/depends")));
        }
    }
    return environments;
}

/// The engine does not read back the `rev` that it gives for a branch or a tag.
Json revision_entry(const std::string& revision) {
    for (const auto& [key, prefix] : {std::pair("tag", "refs/tags/"), {"branch", "refs/heads/"}})
        if (revision.starts_with(prefix))
            return {{key, revision.substr(std::string_view(prefix).size())}};
    return revision == "HEAD" ? Json::object() : Json{{"rev", revision}};
}

/// Every scalar stays text, so that the version 1.10 keeps its zero.
Json as_json(const yaml::Node& node) {
    Json value = node.is_scalar() ? Json(node.text) : Json();
    for (const auto& item : node.items) value.push_back(as_json(item));
    for (const auto& entry : node.entries) value[entry.key] = as_json(entry.value);
    return value;
}

} // namespace

std::vector<Output> read_rendering(const std::string& printed) {
    std::vector<Output> outputs;
    for (const auto& node : Json::parse(printed)) outputs.push_back(read_output(node));
    return outputs;
}

std::map<std::string, Solve> read_solves(const std::string& printed) {
    std::map<std::string, Solve> solves;
    for (const auto& node : Json::parse(printed))
        solves[node.at("recipe").at("package").at("name")] =
            read_environments(node.at("finalized_dependencies")).solve;
    return solves;
}

Environments read_package_environments(const Path& package) {
    const std::string record = "info/recipe/rendered_recipe.yaml";
    auto files = archive::package_info(package, [&](const auto& name) { return name == record; });
    if (files.empty()) throw Failure(package.string() + " holds no " + record);
    return read_environments(as_json(yaml::parse(files[record], record)["finalized_dependencies"]));
}

Environments read_tree_environments(const Path& metadata) {
    return read_environments(part_at(json::read_object(metadata), "/finalized_dependencies"));
}

std::string sources_text(const std::vector<Source>& sources, const Strings& locations) {
    Json list = Json::array();
    for (std::size_t index = 0; index < sources.size(); ++index) {
        Json& node = list.emplace_back(Json::parse(sources[index].description));
        if (sources[index].kind == Source::Kind::git) {
            node.erase("rev");
            node.update(revision_entry(sources[index].revision));
            node["git"] = locations.at(index);
        }
        if (sources[index].kind == Source::Kind::path)
            node.update({{"path", locations.at(index)}, {"use_gitignore", false}});
    }
    return json::text_of(list, 1);
}

} // namespace megabuild::engine
