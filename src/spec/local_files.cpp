#include "spec/local_files.hpp"

#include "base/log.hpp"
#include "spec/expressions.hpp"
#include "spec/text_edits.hpp"

namespace megabuild::spec {
namespace {

namespace fs = std::filesystem;
using yaml::Node;

/// Visits the scalars at a path of keys, through lists and the branches of conditions.
void visit_at(Node& node, const Strings& keys, std::size_t depth,
              const std::function<void(Node&)>& visit) {
    if (node.is_scalar() && depth == keys.size()) visit(node);
    for (auto& item : node.items) visit_at(item, keys, depth, visit);
    for (auto& entry : node.entries) {
        if (entry.key == "then" || entry.key == "else") visit_at(entry.value, keys, depth, visit);
        if (depth < keys.size() && entry.key == keys[depth])
            visit_at(entry.value, keys, depth + 1, visit);
    }
}

bool is_literal(const Node& path) {
    return !has_text(path.text, "${{");
}

/// As git has it: there is a colon before any slash, as in https://host/a or user@host:a.
bool is_address(const std::string& place) {
    return place.find(':') < place.find('/');
}

/// The engine looks for a licence only below the source and below `recipe/`, and after the compile.
void check_licence_is_in_reach(const Node& licence) {
    const Strings parts = split(licence.text, '/');
    if (is_absolute_anywhere(licence.text) || has_item(parts, ".."))
        throw InputError(licence.position,
                         "rattler-build would not find the licence file '" + licence.text + "'",
                         "put it in the source or in recipe/, and give its path from there with "
                         "no '..'");
}

std::string noun_for(PathKind kind) {
    switch (kind) {
    case PathKind::source: return "source";
    case PathKind::repository: return "git repository";
    case PathKind::patch: return "patch";
    case PathKind::test_script: return "test script";
    }
    return "file";
}

InputError missing(const Node& path, const std::string& kind, const Path& expected,
                   const std::string& base) {
    Strings neighbours;
    std::error_code no_such_folder;
    for (const auto& entry : fs::directory_iterator(expected.parent_path(), no_such_folder))
        neighbours.push_back(entry.path().filename().string());
    std::ranges::sort(neighbours);
    const auto meant = nearest(expected.filename().string(), neighbours);
    return {path.position, "the " + kind + " '" + path.text + "' does not exist",
            meant ? "did you mean '" + *meant + "'?" : "give its path from " + base};
}

/// Those of the source that only some jobs apply.
Items patches_under_conditions(const Spec& spec) {
    Items patches;
    for (const Node& source : items_of(spec.source))
        for (const Node& item : items_of(source["patches"]))
            if (!item.is_scalar()) std::ranges::copy(leaves_of(item), std::back_inserter(patches));
    return patches;
}

/// Only a source that is one plain folder can be looked into before a build.
void check_inside_source(const Spec& spec, const Path& feedstock) {
    const Items sources = items_of(spec.source);
    const Node& path = sources[0]["path"];
    const Path source = feedstock / path.text;
    if (sources.size() > 1 || sources[0].entries.size() > 1 || path.is_null() ||
        !fs::is_directory(source))
        return;

    for (const auto& licence : leaves_of(spec.about["license_file"]))
        if (licence.text.find_first_of("*?[{") == std::string::npos &&
            !fs::exists(source / licence.text) && !fs::exists(feedstock / "recipe" / licence.text))
            throw missing(licence, "licence file", source / licence.text,
                          "the source or from recipe/");
    const Steps& steps = spec.core().steps;
    const Node& folder = steps.source_dir;
    const bool may_be_made = !steps.before.empty() || !steps.patches.empty();
    const Strings& entries = spec.core().system->project_files;
    const auto is_there = [&](const std::string& name) {
        return fs::exists(source / folder.text / name);
    };
    if (!may_be_made && !entries.empty() && is_literal(folder) &&
        std::ranges::none_of(entries, is_there))
        throw InputError((folder.is_null() ? path : folder).position,
                         "there is no " + join(entries, " or ") + " in " +
                             (source / folder.text).lexically_normal().string(),
                         "point 'source.path' or 'build.source_dir' at the project");
}

} // namespace

bool is_absolute_anywhere(std::string_view path) {
    return path.starts_with('/') || path.starts_with('\\') || path.find(':') == 1;
}

void for_each_path(Spec& spec, const std::function<void(Node& path, PathKind kind)>& visit) {
    const auto visit_all = [&](Node& node, const Strings& keys, PathKind kind) {
        visit_at(node, keys, 0, [&](Node& path) { visit(path, kind); });
    };
    visit_all(spec.source, {"path"}, PathKind::source);
    visit_at(spec.source, {"git"}, 0, [&](Node& place) {
        if (!is_address(with_templates_as(place.text, "x"))) visit(place, PathKind::repository);
    });
    visit_all(spec.source, {"patches"}, PathKind::patch);
    for (auto& package : spec.packages) {
        for (Node& patch : package.steps.patches) visit_all(patch, {}, PathKind::patch);
        for (Node& test : package.tests) visit_all(test, {"script", "file"}, PathKind::test_script);
    }
}

Strings paths_of(Spec spec, PathKind wanted) {
    Strings paths;
    for_each_path(spec, [&](const Node& path, PathKind kind) {
        if (kind == wanted) add_once(paths, path.text);
    });
    return paths;
}

Spec read(const Path& feedstock, const Surroundings& surroundings) {
    return read(feedstock, surroundings, read_text((feedstock / file_name).lexically_normal()));
}

Spec read(const Path& feedstock, const Surroundings& surroundings, const std::string& bytes) {
    const Path file = (feedstock / file_name).lexically_normal();
    Spec spec = parse(with_plain_line_ends(bytes), file.string(), surroundings);
    for_each_path(spec, [&](Node& path, PathKind kind) {
        if ((kind == PathKind::patch || kind == PathKind::test_script) &&
            !fs::exists(feedstock / path.text) && fs::exists(feedstock / "recipe" / path.text))
            path.text = "recipe/" + path.text;
    });
    return spec;
}

void check_files_exist(Spec spec, const Path& feedstock) {
    const Items of_some_jobs = patches_under_conditions(spec);
    Items absent;
    for_each_path(spec, [&](const Node& path, PathKind kind) {
        if (!is_literal(path) || fs::exists(feedstock / path.text)) return;
        if (!std::ranges::count(of_some_jobs, path.text, &Node::text))
            throw missing(path, noun_for(kind), feedstock / path.text,
                          "the folder of " + file_name);
        absent.push_back(path);
    });
    if (!absent.empty())
        log::warn(
            absent[0].position.text() + ": the patch '" + absent[0].text + "' is missing" +
            (absent.size() > 1 ? ", with " + std::to_string(absent.size() - 1) + " more" : "") +
            "; a job that needs one will refuse to build");
    for (const auto& licence : leaves_of(spec.about["license_file"]))
        check_licence_is_in_reach(licence);
    check_inside_source(spec, feedstock);
}

} // namespace megabuild::spec
