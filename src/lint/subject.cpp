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
        for (const auto& path : spec::paths_of(*subject.spec, spec::PathKind::test_script))
            paths.insert(subject.feedstock / path);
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

Subject::Subject(const project::Project& project)
    : feedstock(project.folder), inputs(project.inputs()),
      spec(project.spec ? &*project.spec : nullptr),
      generated(project.generated ? &*project.generated : nullptr) {
    const auto file = [&](const std::string& name) {
        return TextFile{inputs.recipe.path_of(name), split_lines(inputs.recipe.files.at(name))};
    };
    written = recipe = file(recipe::file_name(inputs.format));
    const auto outline_of = [](const TextFile& text) {
        return recipe::outline_of(join(text.lines, "\n"), text.path);
    };
    if (inputs.format == recipe::Format::recipe_yaml) shared_outline_ = outline_of(recipe);
    if (spec) {
        written = {spec->position.file, split_lines(read_text(feedstock / spec::file_name))};
        spec_outline = outline_of(written);
    }
    for (const char* name : {"conda_build_config.yaml", "variants.yaml"})
        if (!spec && inputs.recipe.files.contains(name)) configs.push_back(file(name));
    for (const Path& path : script_paths(*this)) {
        script_places_.try_emplace(path.filename(), scripts.size());
        scripts.push_back(script_at(feedstock, path));
    }
    if (const Path path = feedstock / "conda-forge.yml"; fs::exists(path))
        settings = script_at(feedstock, path);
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

const recipe::Outline& Subject::recipe_outline(const recipe::Output& output) const {
    return output.details.outline ? *output.details.outline : shared_outline_;
}

const recipe::Outline& Subject::written_outline(const recipe::Output& output) const {
    return spec ? spec_outline : recipe_outline(output);
}

const recipe::Outline& Subject::part_of(const recipe::Output& output) const {
    const recipe::Outline& whole = recipe_outline(output);
    const auto& items = whole["outputs"].parts;
    // The items stand in the order of their lines, unless a loop or an alias gave them.
    const int line = output.position.line;
    auto item = std::ranges::lower_bound(items, line, {}, &recipe::Outline::line);
    if (item == items.end() || item->line != line)
        item = std::ranges::find(items, line, &recipe::Outline::line);
    return item == items.end() ? whole : *item;
}

LineNumbers Subject::lines_of(const recipe::Output& output, std::string_view key) const {
    LineNumbers lines;
    const auto add = [&](const recipe::Outline& section) {
        for (const auto* part : key.empty() ? std::vector{&section} : section.find_all(key))
            lines.insert(lines.end(), part->lines.begin(), part->lines.end());
    };
    const recipe::Outline &whole = recipe_outline(output), &own = part_of(output);
    if (&own != &whole) add(own);
    if (&own == &whole || output.details.is_top_level)
        for (const recipe::Outline& section : whole.parts)
            if (section.key != "outputs") add(section);
    return lines;
}

Position Subject::locate(const Position& in_recipe) const {
    if (!spec) return in_recipe;
    const Position origin = generated->locate(in_recipe);
    return origin.file == written.path ? origin : spec->name_position;
}

Position Subject::place_of(const recipe::Output& output, const Strings& texts,
                           std::string_view under_key) const {
    const LineNumbers lines = lines_of(output, under_key);
    for (const auto& text : texts)
        if (const auto found = recipe.find(text, lines)) return locate(*found);
    if (!spec) return output.position;
    const Position& section = spec->package_of(output).position;
    return section.line > 0 ? section : locate(output.position);
}

const TextFile* Subject::script_named(std::string_view name) const {
    const auto found = script_places_.find(Path(name).filename());
    return found == script_places_.end() ? nullptr : &scripts[found->second];
}

} // namespace megabuild::lint
