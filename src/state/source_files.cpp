#include "state/source_files.hpp"

#include "base/hash.hpp"
#include "base/paths.hpp"
#include "os/folders.hpp"
#include "state/git_state.hpp"
#include "state/ignore_rules.hpp"
#include "state/output_files.hpp"

#include <set>

namespace megabuild::state {
namespace {

namespace fs = std::filesystem;

const std::string repository_entry = "repository", folder_entry = "empty folder";

bool is_in_checkout(Path folder) {
    for (; folder != folder.parent_path(); folder = folder.parent_path())
        if (fs::exists(folder / ".git")) return true;
    return false;
}

/// The names of those paths that lie directly in the folder.
Strings names_in(const Path& folder, const std::vector<Path>& paths) {
    Strings names;
    for (const Path& path : paths)
        if (folder / path.filename() == path) names.push_back(path.filename().string());
    return names;
}

/// By name. A manifest grows fastest when its paths come in their order.
std::map<std::string, fs::directory_entry> entries_of(const Path& folder) {
    std::map<std::string, fs::directory_entry> entries;
    for (const auto& entry : fs::directory_iterator(folder))
        entries.emplace(entry.path().filename().string(), entry);
    return entries;
}

class Lister {
public:
    Lister(const Path& top, const ListingRules& rules, Digests& digests, std::set<Path>& followed)
        : listing{.top = top}, rules_(rules), digests_(digests), followed_(followed) {
        add_folder("", {.is_in_checkout = is_in_checkout(top)});
    }

    Listing listing;

private:
    /// What the folders on the way down have said.
    struct Scope {
        IgnoreRules of_git, of_package;
        bool is_in_checkout = false, is_counted = true;
    };

    void read_rules(const std::string& folder, Scope& scope) {
        const Path place = listing.top / folder;
        const auto add = [&](IgnoreRules& rules, const Path& file) {
            if (std::error_code no_folder; fs::is_regular_file(file, no_folder))
                rules.add(folder, read_script(file));
        };
        if (fs::exists(place / ".git")) {
            scope.of_git = {};
            scope.is_in_checkout = true;
            if (rules_.follows_package_ignore) add(scope.of_git, place / ".git/info/exclude");
        }
        if (rules_.follows_gitignore && scope.is_in_checkout)
            add(scope.of_git, place / ".gitignore");
        if (rules_.follows_package_ignore) add(scope.of_package, place / ".condapackageignore");
        for (const auto& path : output_files_in(place)) outputs_.insert(folder + path);
    }

    void add_folder(const std::string& folder, Scope scope) {
        read_rules(folder, scope);
        const Path place = listing.top / folder;
        const Strings left_out = names_in(place, rules_.left_out),
                      uncounted = names_in(place, rules_.uncounted);
        for (const auto& [name, entry] : entries_of(place)) {
            const std::string path = folder + name;
            const bool is_folder = !entry.is_symlink() && entry.is_directory();
            if (has_item(left_out, name) || outputs_.contains(path) ||
                scope.of_package.ignores(path, is_folder)
                    .value_or(scope.of_git.ignores(path, is_folder).value_or(false)))
                continue;
            const bool is_counted = scope.is_counted && !has_item(uncounted, name);
            if (const auto state =
                    name == ".git" ? checkout_state(entry.path().parent_path()) : std::nullopt) {
                listing.copied[path] =
                    is_folder ? repository_entry : digests_.with_mode(entry).text();
                if (is_counted)
                    listing.counted[folder + "git's commit, tags or index"] = sha256(*state);
            } else if (is_folder && !fs::is_empty(entry)) {
                Scope inner = scope;
                inner.is_counted = is_counted;
                add_folder(path + "/", std::move(inner));
            } else {
                add_entry(entry, path, is_counted);
            }
        }
    }

    void add_entry(const fs::directory_entry& entry, const std::string& path, bool is_counted) {
        std::string value;
        if (entry.is_symlink())
            value = "link " + fs::read_symlink(entry).string();
        else if (entry.is_directory())
            value = folder_entry;
        else if (entry.is_regular_file())
            value = digests_.with_mode(entry).text();
        else
            return;
        listing.copied.emplace_hint(listing.copied.end(), path, value);
        if (!is_counted) return;
        listing.counted.insert_or_assign(listing.counted.end(), path, std::move(value));
        if (entry.is_symlink()) add_target(entry, path);
    }

    /// Only the link is copied, and a build reads through it whatever any ignore file says.
    void add_target(const Path& link, const std::string& path) {
        std::error_code broken;
        const Path target = fs::canonical(link, broken);
        const auto holds_target = [&](const Path& folder) { return is_within(folder, target); };
        if (broken || (fs::read_symlink(link).is_relative() && holds_target(listing.top)) ||
            std::ranges::any_of(rules_.left_out, holds_target))
            return;
        listing.counted[path] += " " + digests_.of_file(target);
        if (!fs::is_directory(target) || !followed_.insert(target).second) return;
        const ListingRules everything{.left_out = rules_.left_out, .uncounted = rules_.uncounted};
        for (Lister beyond(target, everything, digests_, followed_);
             auto& [inner, value] : beyond.listing.counted)
            listing.counted[path + "/" + inner] = std::move(value);
        followed_.erase(target);
    }

    const ListingRules& rules_;
    Digests& digests_;
    /// The folders that links on the way here led to, so that a loop ends.
    std::set<Path>& followed_;
    std::set<std::string> outputs_;
};

/// The files of `.git` go by size and time, as they are large and never fingerprinted.
Manifest with_repository_files(const Listing& listing) {
    Manifest files;
    for (const auto& [path, value] : listing.copied) {
        if (value != repository_entry) {
            files.emplace_hint(files.end(), path, value);
            continue;
        }
        for (const auto& entry : fs::recursive_directory_iterator(listing.top / path)) {
            const std::string inner = entry.path().lexically_relative(listing.top).generic_string();
            if (entry.is_directory() && fs::is_empty(entry)) files[inner] = folder_entry;
            if (entry.is_regular_file() && !inner.ends_with(".lock"))
                files[inner] = repository_entry + " " + std::to_string(entry.file_size()) + " " +
                               std::to_string(entry.last_write_time().time_since_epoch().count());
        }
    }
    return files;
}

Manifest only_in(const Manifest& one, const Manifest& other) {
    Manifest rest;
    std::ranges::set_difference(one, other, std::inserter(rest, rest.end()));
    return rest;
}

/// Returns false if the file is not as it was listed.
bool copy_entry(const Path& from, const Path& to, const std::string& value) {
    fs::create_directories(value == folder_entry ? to : to.parent_path());
    if (value == folder_entry) return true;
    // Such as an editor's temporary file.
    if (!fs::exists(fs::symlink_status(from))) return false;
    const bool is_of_repository = value.starts_with(repository_entry);
    if (!is_of_repository && fs::is_symlink(from)) {
        fs::copy_symlink(from, to);
        return value == "link " + fs::read_symlink(to).string();
    }
    fs::copy_file(from, to);
    fs::last_write_time(to, fs::last_write_time(from));
    return is_of_repository || value == digest_file(to).text();
}

} // namespace

Listing list_files(const Path& source, const ListingRules& rules, Digests& digests) {
    if (!fs::is_directory(source)) {
        if (!fs::exists(source)) return {};
        const Path file = fs::canonical(source);
        const Manifest one{{file.filename().string(), digests.with_mode(file).text()}};
        return {file.parent_path(), one, one};
    }
    std::set<Path> followed;
    return std::move(Lister(fs::canonical(source), rules, digests, followed).listing);
}

bool lay_out(const Listing& listing, const Path& copy) {
    // Gone while the copy changes, so that one which was cut short is begun again.
    const Path record = Path(copy) += ".files";
    const Manifest before = fs::exists(copy) ? read_manifest(record) : Manifest();
    const Manifest wanted = with_repository_files(listing);
    fs::remove(record);
    if (before.empty()) os::remove_folder(copy);
    for (const auto& entry : only_in(before, wanted)) {
        std::error_code holds_more;
        for (Path path = copy / entry.first; path != copy && fs::remove(path, holds_more);)
            path = path.parent_path();
    }
    fs::create_directories(copy);
    bool is_as_listed = true;
    for (const auto& [path, value] : only_in(wanted, before))
        is_as_listed &= copy_entry(listing.top / path, copy / path, value);
    if (is_as_listed) write_manifest(record, wanted);
    return is_as_listed;
}

} // namespace megabuild::state
