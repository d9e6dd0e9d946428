#include "state/recipe_files.hpp"

#include "state/ignore_rules.hpp"

namespace megabuild::state {
namespace {

namespace fs = std::filesystem;

bool is_patch(std::string_view path) {
    return path.ends_with(".patch") || path.ends_with(".diff");
}

/// The rest of the line after each occurrence of `mark`.
Strings after_each(const std::string& text, const std::string& mark) {
    Strings rests;
    for (auto at = text.find(mark); at != std::string::npos; at = text.find(mark, at + 1)) {
        const auto start = at + mark.size();
        rests.push_back(text.substr(start, text.find('\n', start) - start));
    }
    return rests;
}

/// The path at the start of a text, up to a quote and up to a space, as either may end it. Of one
/// with a variable or a wildcard, only the folder before that is known.
Strings paths_at(const std::string& text) {
    Strings paths;
    for (const char* ends : {"\"'`;)|&<>", "\"'`;)|&<>,: \t"}) {
        std::string path(trim(replace_all(text.substr(0, text.find_first_of(ends)), "\\", "/")));
        if (const auto wild = path.find_first_of("$%*?[{"); wild != std::string::npos)
            path.erase(path.rfind('/', wild) + 1);
        add_once(paths, path);
    }
    return paths;
}

/// Whether scripts have both a way to know the recipe's folder, and a way to go up from one.
bool climbs_from_recipe(const std::string& text) {
    const auto has_any = [&](const Strings& marks) {
        return std::ranges::any_of(marks, [&](const auto& mark) { return has_text(text, mark); });
    };
    return has_any({"RECIPE_DIR", "__file__", "BASH_SOURCE", "$0", "${0", "%~dp0"}) &&
           has_any({"..", "dirname", "%/", ".parent", "pardir"});
}

} // namespace

RecipeFiles::RecipeFiles(const Path& folder, const Strings& uncounted,
                         const std::vector<engine::Output>& outputs, ListingRules rules,
                         Digests& digests)
    : folder_(fs::weakly_canonical(folder)), rules_(std::move(rules)), digests_(digests) {
    ListingRules own{.left_out = rules_.left_out};
    for (const auto& name : uncounted) own.left_out.push_back(folder_ / name);
    inside_ = list_files(folder_, own, digests).counted;
    std::erase_if(inside_, [](const auto& file) { return has_text(file.first, "__pycache__"); });
    for (const auto& output : outputs) {
        for (const auto* section :
             {&output.own.build, &output.staging.build, &output.tests, &output.about}) {
            for (const auto& path : matching(*section)) claimed_.insert(path);
            for (const auto& [path, value] : inside_)
                if (is_patch(path) && has_text(section->text, path)) claimed_.insert(path);
        }
        for (const auto* work : {&output.own, &output.staging})
            for (const auto& source : work->sources)
                claimed_.insert(source.patches.begin(), source.patches.end());
    }
    // An output with no script runs these.
    for (const char* name : {"build.sh", "build.bat", "bld.bat"}) claimed_.erase(name);
}

RecipeFiles::Reach RecipeFiles::of_script(const engine::Section& script) {
    Reach reach = of(script);
    for (const auto& [path, value] : inside_)
        if (!claimed_.contains(path)) add_file(path, value, reach);
    return reach;
}

RecipeFiles::Reach RecipeFiles::of(const engine::Section& section) {
    Reach reach;
    for (const auto& path : matching(section)) add_file(path, inside_.at(path), reach);
    for (const auto& path : section.files)
        if (path.starts_with("..") || Path(path).is_absolute()) add_path(path, reach);
    follow(section.text, reach);
    if (climbs_from_recipe(reach.text)) add_named_neighbours(reach);
    return reach;
}

Strings RecipeFiles::matching(const engine::Section& section) const {
    Strings paths;
    for (const auto& [path, value] : inside_) {
        const auto names_it = [&](const std::string& given) {
            std::string glob = Path(given).lexically_normal().generic_string();
            if (glob.ends_with('/')) glob.pop_back();
            return glob == "." || glob_matches("**/" + glob, path) ||
                   glob_matches(glob + "/**", path);
        };
        if (std::ranges::any_of(section.files, names_it)) paths.push_back(path);
    }
    return paths;
}

void RecipeFiles::follow(const std::string& text, Reach& reach) {
    reach.text += text + "\n";
    for (const auto& [path, value] : inside_) {
        const Path file(path);
        const std::string module = "import " + file.stem().string();
        if (has_text(text, file.filename().string()) ||
            (path.ends_with(".py") &&
             (has_text(text, module) || has_text(text, file.stem().string() + " import"))))
            add_file(path, value, reach);
    }
    for (const auto& rest : after_each(text, "RECIPE_DIR")) {
        const auto start = rest.find_first_not_of(" }%\"'");
        if (start != std::string::npos && (rest[start] == '/' || rest[start] == '\\')) {
            for (const auto& path : paths_at(rest.substr(start + 1))) add_path(path, reach);
        } else {
            add_path(".", reach);
        }
    }
    // A script may also reach a file from its own folder, and a generated one names patches so.
    for (const auto& rest : after_each(text, "../"))
        for (const auto& path : paths_at("../" + rest))
            if (std::error_code not_a_path; fs::is_regular_file(folder_ / path, not_a_path))
                add_path(path, reach);
    for (const auto& rest : after_each(text, "\""))
        if (const std::string path = rest.substr(0, rest.find('"')); is_patch(path))
            add_path(path, reach);
}

void RecipeFiles::add_named_neighbours(Reach& reach) {
    const std::string text = reach.text;
    for (const auto& entry : fs::directory_iterator(folder_.parent_path())) {
        const std::string name = entry.path().filename().string();
        if (entry.path() == folder_ || has_item(rules_.left_out, entry.path())) continue;
        for (const std::string before : {"/", "\\", "\"", "'", " "})
            for (const auto& rest : after_each(text, before + name))
                // After a space it is a path only if it looks like one.
                if ((rest.empty() ||
                     !(is_word_letter(rest[0]) || rest[0] == '.' || rest[0] == '-')) &&
                    (before != " " || entry.is_regular_file() || rest.starts_with('/')))
                    add_path("../" + name, reach);
    }
}

void RecipeFiles::add_path(const std::string& path, Reach& reach) {
    std::string normal = Path(path.empty() ? "." : path).lexically_normal().generic_string();
    if (normal.ends_with('/')) normal.pop_back();
    const bool is_above = normal.find_first_not_of("./") == std::string::npos;
    for (const auto& [inner, value] : inside_)
        if (is_above || inner == normal || inner.starts_with(normal + "/"))
            add_file(inner, value, reach);
    if (!normal.starts_with("..") && !Path(normal).is_absolute()) return;

    const Path place = (folder_ / normal).lexically_normal();
    if (std::error_code not_a_path; !fs::exists(place, not_a_path)) return;
    if (!fs::is_directory(place)) return add_file(normal, digests_.of_file(place), reach);
    // The whole feedstock is read as a source is. A folder that a script names counts in full.
    ListingRules rules = rules_;
    rules.follows_gitignore = is_above;
    for (const auto& [inner, value] : list_files(place, rules, digests_).counted)
        reach.files[normal + "/" + inner] = value;
}

void RecipeFiles::add_file(const std::string& path, const std::string& value, Reach& reach) {
    constexpr std::uintmax_t largest_script = 16'000'000;
    if (!reach.files.emplace(path, value).second || is_patch(path)) return;
    const Path file = (folder_ / path).lexically_normal();
    if (fs::is_regular_file(file) && fs::file_size(file) <= largest_script)
        follow(read_bytes(file), reach);
}

Manifest variables_read_by(std::string text, const Manifest& environment) {
    std::erase_if(text, [](char letter) { return has_item(white_space, letter); });
    Manifest read;
    for (const char* call : {"env.get(", "env.exists("}) {
        for (auto at = text.find(call); at != std::string::npos; at = text.find(call, at + 1)) {
            const auto start = text.find('(', at) + 1;
            const std::string argument =
                text.substr(start, text.find_first_of(",)", start) - start);
            const std::string name =
                argument.size() > 2 ? argument.substr(1, argument.size() - 2) : "";
            const bool is_literal = !name.empty() && has_text("\"'", argument.substr(0, 1)) &&
                                    std::ranges::all_of(name, is_word_letter);
            // A name that is computed may be any, but for those that a shell changes by itself.
            for (const auto& [variable, value] : environment)
                if (is_literal ? variable == name
                               : !has_item(Strings{"_", "PWD", "OLDPWD", "SHLVL"}, variable))
                    read[variable] = value;
        }
    }
    return read;
}

} // namespace megabuild::state
