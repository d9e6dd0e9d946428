#include "lint/subject.hpp"

#include "spec/local_files.hpp"

namespace megabuild::lint {
namespace {

namespace fs = std::filesystem;

TextFile script_at(const Path& feedstock, const Path& path) {
    require_inside(feedstock, path);
    return {path.lexically_normal().generic_string(), split_lines(read_script(path))};
}

std::set<Path> script_paths(const Subject& subject) {
    std::set<Path> paths;
    if (subject.spec) {
        yaml::Node root = subject.spec->root;
        spec::for_each_path(root, [&](const yaml::Node& path, const std::string& kind) {
            if (kind == "test script") paths.insert(subject.feedstock / path.text);
        });
    } else {
        const Strings endings{".sh", ".bat", ".ps1", ".py", ".pl", ".R", ".r", ".lua"};
        for (fs::recursive_directory_iterator at(subject.inputs.recipe.path), end; at != end;
             ++at) {
            if (at.depth() > 0 || at->path().filename().string().starts_with('.'))
                at.disable_recursion_pending();
            if (has_item(endings, at->path().extension().string())) paths.insert(at->path());
        }
    }
    std::erase_if(paths, [](const Path& path) { return !fs::is_regular_file(path); });
    return paths;
}

} // namespace

Subject::Subject(Path folder, plan::Inputs planned, const spec::Spec* its_spec,
                 const spec::Generated* from_spec)
    : feedstock(std::move(folder)), inputs(std::move(planned)), spec(its_spec),
      generated(from_spec) {
    const auto file = [&](const std::string& name) {
        return TextFile{inputs.recipe.path_of(name), split_lines(inputs.recipe.files.at(name))};
    };
    written = recipe = file(recipe::file_name(inputs.format));
    if (spec)
        written = {spec->root.position.file, split_lines(read_text(feedstock / spec::file_name))};
    for (const char* name : {"conda_build_config.yaml", "variants.yaml"})
        if (!spec && inputs.recipe.files.contains(name)) configs.push_back(file(name));
    for (const Path& path : script_paths(*this)) scripts.push_back(script_at(feedstock, path));
}

void Subject::render(std::vector<plan::Job> chosen) {
    jobs = std::move(chosen);
    plan::Inputs built = inputs;
    std::erase_if(built.targets, [&](const plan::Target& target) {
        return std::ranges::none_of(
            jobs, [&](const auto& job) { return job.target.platform == target.platform; });
    });
    renderings = plan::render_in_detail(built);
}

bool Subject::builds(const std::string& platform, const recipe::Output& output) const {
    return std::ranges::any_of(jobs, [&](const plan::Job& job) {
        return job.target.platform == platform &&
               std::ranges::all_of(output.variant, [&](const auto& used) {
                   const auto values = job.variants.find(used.first);
                   return values == job.variants.end() || has_item(values->second, used.second);
               });
    });
}

std::vector<Span> Subject::sections_of(const recipe::Output& output) const {
    const auto index = static_cast<std::size_t>(std::max(output.position.line - 1, 0));
    const auto lists = blocks_of(recipe, "outputs", whole(recipe));
    if (lists.empty()) return {whole(recipe)};
    const Span list{lists.front().begin, lists.back().end};
    const bool is_listed = index > list.begin && index < list.end;
    std::vector<Span> sections;
    if (is_listed) sections.push_back(item_at(recipe, index));
    if (!is_listed || output.details.is_top_level)
        sections.insert(sections.end(), {{0, list.begin}, {list.end, recipe.lines.size()}});
    return sections;
}

Position Subject::locate(const Position& in_recipe) const {
    if (!spec) return in_recipe;
    const Position origin = generated->locate(in_recipe);
    return origin.file == written.path ? origin : spec->root["name"].position;
}

Position Subject::place_of(const recipe::Output& output, const Strings& texts,
                           std::string_view under_key) const {
    for (const auto& text : texts)
        for (const Span section : sections_of(output))
            for (const Span block :
                 under_key.empty() ? std::vector{section} : blocks_of(recipe, under_key, section))
                if (const auto index = line_with(recipe, text, block))
                    return locate(recipe.at(*index));
    if (!spec) return output.position;
    const auto& keys = spec->root.entries;
    const auto stage = std::ranges::find(
        keys, output.name == spec->bindings_package ? "bindings" : "core", &yaml::Entry::key);
    return stage == keys.end() ? locate(output.position) : stage->position;
}

const TextFile* Subject::script_named(std::string_view name) const {
    const auto found =
        std::ranges::find(scripts, Path(name).filename(),
                          [](const TextFile& script) { return Path(script.path).filename(); });
    return found == scripts.end() ? nullptr : &*found;
}

} // namespace megabuild::lint
