#include "state/channel.hpp"

#include "base/json.hpp"
#include "os/machine.hpp"

#include <set>

namespace megabuild::state {
namespace {

namespace fs = std::filesystem;

std::string platform_of(const std::string& package) {
    return Path(package).parent_path().string();
}

/// The part of `repodata.json` that lists a package's file.
std::string index_section(const std::string& file) {
    return file.ends_with(".conda") ? "packages.conda" : "packages";
}

/// The file appears whole or not at all, also on another volume.
void move_file(const Path& from, const Path& to) {
    fs::create_directories(to.parent_path());
    std::error_code other_volume;
    fs::rename(from, to, other_volume);
    if (!other_volume) return;
    const Path draft = to.string() + ".megabuild-new";
    fs::copy_file(from, draft, fs::copy_options::overwrite_existing);
    fs::rename(draft, to);
    fs::remove(from);
}

} // namespace

bool Channel::has_recorded_content(const std::string& package, const Path& file) const {
    const auto record = journal_.packages.find(package);
    return record != journal_.packages.end() && digests_.of_file(file) == record->second.sha256;
}

bool Channel::is_published(const std::string& package) const {
    return has_recorded_content(package, workspace_.output / package);
}

std::optional<Path> Channel::find(const std::string& package) const {
    for (const Path& file : {workspace_.output / package, workspace_.untested() / package})
        if (has_recorded_content(package, file)) return file;
    return std::nullopt;
}

Path Channel::file_of(const std::string& package) const {
    if (const auto file = find(package)) return *file;
    throw Failure(package + " was removed or changed during the build");
}

void Channel::accept(const std::string& package, const Path& file, PackageRecord record) {
    withdraw(package, record.job);
    move_file(file, workspace_.untested() / package);
    journal_.packages[package] = std::move(record);
    journal_.save();
}

void Channel::publish(const std::string& package) {
    if (is_published(package)) return;
    const Path waiting = file_of(package);
    if (fs::exists(fs::symlink_status(workspace_.output / package))) files_.move_aside(package);
    files_.list_package(package);
    move_file(waiting, workspace_.output / package);
    // rattler-build's files are closed to other users, such as a web server.
    constexpr auto execution =
        fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec;
    const fs::perms of_folder = fs::status(workspace_.output / platform_of(package)).permissions();
    fs::permissions(workspace_.output / package, of_folder & fs::perms::all & ~execution);
    index(platform_of(package));
}

void Channel::publish_tested() {
    std::multimap<std::size_t, std::string> by_count_of_needs;
    for (const auto& [package, record] : journal_.packages) {
        const auto is_ready = [&](const auto& installed) {
            return journal_.is_tested(installed.first) && find(installed.first);
        };
        if (!record.tested_with.empty() && !is_published(package) &&
            std::ranges::all_of(record.tested_with, is_ready))
            by_count_of_needs.emplace(record.tested_with.size(), package);
    }
    for (const auto& [count, package] : by_count_of_needs) publish(package);
}

void Channel::hold(const std::string& package) {
    if (!is_published(package)) return;
    index(platform_of(package), package);
    move_file(workspace_.output / package, workspace_.untested() / package);
}

void Channel::withdraw(const std::string& package, const std::string& job) {
    for (const auto& [other, record] : journal_.packages)
        if (other != package && record.job == job && record.tested_with.contains(package))
            hold(other);
    if (const Path file = workspace_.output / package; fs::exists(file)) {
        index(platform_of(package), package);
        if (is_published(package))
            fs::remove(file);
        else
            files_.move_aside(package);
    }
    fs::remove(workspace_.untested() / package);
    if (journal_.packages.erase(package) > 0) journal_.save();
}

void Channel::withdraw_unlisted(const std::string& job, const Strings& releases) {
    std::set<std::string> unlisted;
    for (const auto& [package, record] : journal_.packages)
        if (record.project == workspace_.project && record.job == job &&
            has_item(releases, record.release))
            unlisted.insert(package);
    for (const auto& [key, build] : journal_.builds)
        for (const auto& package : build.packages) unlisted.erase(package);
    for (const auto& package : unlisted) withdraw(package, job);
}

void Channel::index_all() {
    std::set<std::string> platforms{"noarch", os::native_platform()};
    for (const auto& [package, record] : journal_.packages) platforms.insert(platform_of(package));
    for (const auto& platform : platforms) index(platform);
}

void Channel::copy_into(const Path& folder, const Strings& packages,
                        void (*place)(const Path&, const Path&)) const {
    std::map<std::string, json::Json> indexes{{"noarch", json::Json::object()}};
    for (const auto& package : std::set(packages.begin(), packages.end())) {
        place(file_of(package), folder / package);
        indexes[platform_of(package)][index_section(package)][Path(package).filename().string()] =
            json::Json::parse(journal_.packages.at(package).index_entry);
    }
    for (const auto& [platform, entries] : indexes)
        write_atomically(folder / platform / "repodata.json", json::text_of(entries));
}

void Channel::index(const std::string& platform, const std::string& leaving_out) {
    using json::Json;
    const Path folder = workspace_.output / platform;
    Json old = json::read_object(folder / "repodata.json"), index = old;
    index.update({{"packages", Json::object()}, {"packages.conda", Json::object()}});
    index.emplace("info", Json{{"subdir", platform}});
    index.emplace("repodata_version", 1);
    fs::create_directories(folder);
    for (const auto& entry : fs::directory_iterator(folder)) {
        const std::string file = entry.path().filename().string(), package = platform + "/" + file;
        const std::string section = index_section(file);
        if (package == leaving_out) continue;
        if (is_published(package))
            index[section][file] = Json::parse(journal_.packages.at(package).index_entry);
        else if (old[section].contains(file) && !journal_.packages.contains(package))
            index[section][file] = old[section][file];
    }
    // Clients prefer these forms of the index, which another tool may have left and which would
    // now be out of date.
    for (const char* derived : {"repodata.json.zst", "repodata.json.bz2",
                                "repodata_shards.msgpack.zst", "current_repodata.json"})
        files_.clear(platform + "/" + derived);
    files_.write(platform + "/repodata.json", json::text_of(index, 1));
}

} // namespace megabuild::state
