#include "run/digests.hpp"

#include "base/hash.hpp"
#include "base/paths.hpp"
#include "os/folders.hpp"
#include "run/ignore_rules.hpp"

namespace megabuild::run {
namespace {

namespace fs = std::filesystem;

/// Fields that each end in a zero byte, which no path holds.
std::string fields_text(const Manifest& pairs) {
    std::string text;
    for (const auto& [key, value] : pairs)
        text.append(key).append(1, '\0').append(value).append(1, '\0');
    return text;
}

Manifest parse_fields(std::string_view text) {
    const Strings fields = split(text, '\0');
    Manifest pairs;
    for (std::size_t at = 0; at + 2 < fields.size(); at += 2) pairs[fields[at]] = fields[at + 1];
    return pairs;
}

bool is_in_git_checkout(Path folder) {
    for (; folder != folder.parent_path(); folder = folder.parent_path())
        if (fs::exists(folder / ".git")) return true;
    return false;
}

} // namespace

std::string digest(const Manifest& manifest) {
    return sha256(fields_text(manifest));
}

Digests::Digests(Path folder) : folder_(std::move(folder)) {
    if (!fs::exists(folder_ / "files")) return;
    for (const auto& [path, value] : parse_fields(read_bytes(folder_ / "files")))
        if (const Strings parts = split(value, ' '); parts.size() == 2)
            known_[path] = {parts[0], parts[1]};
}

void Digests::save(const Strings& manifests_in_use) const {
    Manifest files;
    for (const auto& [path, known] : known_)
        if (known.was_asked) files[path] = known.stamp + " " + known.sha256;
    write_atomically(folder_ / "files", fields_text(files));
    for (const auto& entry : fs::directory_iterator(folder_))
        if (const auto name = entry.path().filename().string();
            name != "files" && !has_item(manifests_in_use, name))
            fs::remove(entry);
}

std::string Digests::of_file(const Path& file) {
    if (!fs::is_regular_file(file)) return "";
    const auto stamp = os::change_stamp(file);
    if (!stamp) return sha256_of_file(file);
    Known& known = known_[file.string()];
    if (known.stamp != *stamp) known = {*stamp, sha256_of_file(file)};
    known.was_asked = true;
    return known.sha256;
}

Manifest Digests::of_source(const Path& source, bool use_gitignore,
                            const std::vector<Path>& left_out) {
    if (!fs::is_directory(source)) return {{source.filename().string(), of_file(source)}};
    Walk walk{.top = fs::canonical(source),
              .ignore_files = {".condapackageignore"},
              .left_out = left_out};
    // Like the engine, this reads .gitignore only inside a checkout, and none from above the
    // source.
    if (use_gitignore && is_in_git_checkout(walk.top))
        walk.ignore_files.insert(walk.ignore_files.begin(), ".gitignore");
    add_folder(walk, "", {});
    return std::move(walk.manifest);
}

void Digests::add_folder(Walk& walk, const std::string& folder, IgnoreRules rules) {
    for (const auto& name : walk.ignore_files)
        if (fs::is_regular_file(walk.top / folder / name))
            rules.add(folder, read_bytes(walk.top / folder / name));
    for (const auto& entry : fs::directory_iterator(walk.top / folder)) {
        const std::string name = entry.path().filename().string(), path = folder + name;
        const bool is_folder = !entry.is_symlink() && entry.is_directory();
        if (name == ".git" || has_item(walk.left_out, entry.path()) ||
            rules.ignores(path, is_folder))
            continue;
        if (is_folder) {
            add_folder(walk, path + "/", rules);
        } else if (entry.is_symlink()) {
            walk.manifest[path] = "link " + fs::read_symlink(entry).string() + " " + of_file(entry);
            if (entry.is_directory()) add_linked_folder(walk, path + "/", fs::canonical(entry));
        } else {
            const bool is_program =
                (entry.status().permissions() & fs::perms::owner_exec) != fs::perms::none;
            walk.manifest[path] = of_file(entry) + (is_program ? " program" : "");
        }
    }
}

void Digests::add_linked_folder(Walk& walk, const std::string& link, const Path& target) {
    const auto holds_target = [&](const Path& folder) { return is_within(folder, target); };
    if (holds_target(walk.top) || std::ranges::any_of(walk.left_out, holds_target)) return;
    // The engine copies only the link, so no ignore file counts behind it.
    Walk beyond{.top = target, .left_out = walk.left_out};
    beyond.left_out.push_back(walk.top);
    add_folder(beyond, "", {});
    for (auto& [path, value] : beyond.manifest) walk.manifest[link + path] = std::move(value);
}

void Digests::remember(const Manifest& manifest) const {
    write_atomically(folder_ / digest(manifest), fields_text(manifest));
}

Strings Digests::changed_since(const std::string& manifest_digest, const Manifest& now) const {
    if (!fs::is_regular_file(folder_ / manifest_digest)) return {};
    Manifest differing;
    std::ranges::set_symmetric_difference(parse_fields(read_bytes(folder_ / manifest_digest)), now,
                                          std::inserter(differing, differing.end()));
    Strings paths;
    for (const auto& [path, value] : differing) paths.push_back(path);
    return paths;
}

} // namespace megabuild::run
