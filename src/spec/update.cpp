#include "spec/update.hpp"

#include "base/diff.hpp"
#include "plan/selection.hpp"
#include "spec/normal_form.hpp"
#include "spec/stage_files.hpp"
#include "spec/variants_file.hpp"

#include <set>

namespace megabuild::spec {
namespace {

namespace fs = std::filesystem;
using yaml::Node;

/// Collects the paths at which two trees differ.
void differing_paths(const Node& left, const Node& right, const Strings& path,
                     std::set<Strings>& found) {
    const auto below = [&](const std::string& step) {
        Strings longer = path;
        longer.push_back(step);
        return longer;
    };
    if (left.is_map() && right.is_map()) {
        for (const Node* side : {&left, &right})
            for (const auto& entry : side->entries)
                if (side == &left || !left.find(entry.key))
                    differing_paths(left[entry.key], right[entry.key], below(entry.key), found);
    } else if (left.is_sequence() && right.is_sequence() &&
               left.items.size() == right.items.size()) {
        for (std::size_t index = 0; index < left.items.size(); ++index)
            differing_paths(left.items[index], right.items[index], below(std::to_string(index)),
                            found);
    } else if (left.kind != right.kind || left.text != right.text || left.is_sequence()) {
        found.insert(path);
    }
}

std::string key_behind_output(const Strings& path) {
    const std::string stage = path[1] == "0" || path[1] == "1" ? "core"
                              : path[1] == "2"                 ? "bindings"
                                                               : "";
    if (stage.empty()) return "metapackages or suite";
    if (path[2] == "build" && (path[3] == "number" || path[3] == "string")) return "build.number";
    if (path[2] == "build" && path[3] == "script") return stage + ".defines, env, before or after";
    if (path[2] == "package") return stage + ".name";
    if (path[2] == "requirements")
        return stage + ".requirements" + (path[3].empty() ? "" : "." + path[3]);
    return path[2] == "tests" ? stage + ".tests" : stage;
}

std::string key_behind(const std::string& file, Strings path) {
    path.resize(4);
    std::map<std::string, std::string> renamed{{"build_number", "build.number"},
                                               {"number", "build.number"},
                                               {"skip", "matrix.exclude"},
                                               {"name", "name"},
                                               {"version", "version"}};
    for (const auto& axis : plan::named_axes()) renamed[axis.key] = "matrix." + axis.name;
    if (file == variants_file_name)
        return renamed.contains(path[0]) ? renamed.at(path[0]) : "pins." + path[0] + " (or matrix)";
    if (path[0] == "outputs") return path[1].empty() ? "core or bindings" : key_behind_output(path);
    if (path[0] != "about" && renamed.contains(path[1])) return renamed.at(path[1]);
    return path[1].empty() || parse_integer(path[1]) ? path[0] : path[0] + "." + path[1];
}

std::string what_to_change(const std::string& file, const std::string& on_disk,
                           const std::string& wanted) {
    const std::string or_force = ", or replace the file with 'megabuild generate --force'";
    if (!file.ends_with(".yaml"))
        return "put your commands under 'before' or 'after' in " + file_name + or_force;
    std::set<Strings> paths;
    const Node wanted_root = normal_form(yaml::parse(wanted, file));
    try {
        differing_paths(normal_form(yaml::parse(on_disk, file)), wanted_root, {}, paths);
    } catch (const InputError& error) {
        return "line " + std::to_string(error.position.line) +
               " is not valid YAML; make your change in " + file_name + or_force;
    }
    if (paths == std::set<Strings>{{"context", "build_number"}} &&
        has_text(wanted_root["context"]["build_number"].text, "${{"))
        return "a bot cannot raise an expression; give " + file_name +
               " a 'context.number' that 'build.number' adds, and then pass --force";
    std::set<std::string> keys;
    for (const auto& path : paths) keys.insert("'" + key_behind(file, path) + "'");
    if (keys.empty()) return "keep comments in " + file_name + or_force;
    return "change " + join({keys.begin(), keys.end()}, ", ") + " in " + file_name + " to match" +
           or_force;
}

void refuse_to_lose(const Path& path, const std::string& name, const std::string& wanted,
                    bool force) {
    if (!fs::exists(fs::symlink_status(path))) return;
    const std::string on_disk = read_text(path);
    const Provenance found = provenance(on_disk);
    if (found == Provenance::generated || without_header(on_disk) == without_header(wanted)) return;
    const bool edited = found == Provenance::edited;
    if (edited && force) return;
    const std::string diff = unified_diff(without_header(on_disk), without_header(wanted),
                                          "on disk", "from " + file_name);
    throw InputError({path.lexically_normal().string()},
                     (edited ? "this file was edited after megabuild wrote it\n"
                             : "megabuild did not write this file\n") +
                         std::string(trim(diff)),
                     edited ? what_to_change(name, on_disk, wanted) : "move it away");
}

} // namespace

void update_recipe(FileSet& files, const Path& feedstock, const Generated& generated, bool force,
                   bool is_preview) {
    const Path folder = feedstock / "recipe";
    if (const Path other = folder / "variants.yaml"; fs::exists(other))
        throw InputError({other.lexically_normal().string()},
                         "rattler-build would read this file in place of the generated variants",
                         "move its values to 'matrix' or 'pins' in " + file_name +
                             ", and remove it");
    for (const auto& [name, text] : generated.folder.files) {
        require_inside(feedstock, folder / name);
        const bool is_taken_over = name == "recipe.yaml" && generated.bot_update;
        if (!is_preview && !is_taken_over) refuse_to_lose(folder / name, name, text, force);
        files.write("recipe/" + name, text);
    }
    if (const auto& update = generated.bot_update; update && !update->changes.empty()) {
        // A spec that is a link stays one.
        require_inside(feedstock, feedstock / file_name);
        files.write(fs::relative(feedstock / file_name, feedstock).generic_string(),
                    update->spec_bytes);
    }
    // The modules of a build system that the spec no longer uses, and one that only 0.1.0 wrote. A
    // copy that the user keeps under another name has a valid checksum too, and stays.
    Strings modules{"megabuild_stage/stages.py"};
    for (const auto& [name, text] : all_stage_files()) modules.push_back(name);
    for (const auto& name : modules)
        if (const Path path = folder / name; fs::is_regular_file(fs::symlink_status(path)) &&
                                             is_inside(feedstock, path) &&
                                             provenance(read_script(path)) == Provenance::generated)
            files.remove("recipe/" + name);
}

std::optional<InputError> refusal_to_update(const Path& feedstock, const Generated& generated) {
    try {
        FileSet unused(feedstock);
        update_recipe(unused, feedstock, generated, false);
    } catch (const InputError& error) {
        return error;
    }
    return std::nullopt;
}

} // namespace megabuild::spec
