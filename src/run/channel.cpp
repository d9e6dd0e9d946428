#include "run/channel.hpp"

#include "base/error.hpp"
#include "os/machine.hpp"
#include "run/json.hpp"

#include <set>

namespace megabuild::run {
namespace {

namespace fs = std::filesystem;

std::string platform_of(const std::string& package) {
    return Path(package).parent_path().string();
}

/// The file appears whole or not at all, also on another volume.
void move_file(const Path& from, const Path& to) {
    fs::create_directories(to.parent_path());
    std::error_code other_volume;
    fs::rename(from, to, other_volume);
    if (!other_volume) return;
    const Path draft = to.string() + ".part";
    fs::copy_file(from, draft, fs::copy_options::overwrite_existing);
    fs::rename(draft, to);
    fs::remove(from);
}

} // namespace

std::string index_section(const std::string& file) {
    return file.ends_with(".conda") ? "packages.conda" : "packages";
}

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

void Channel::accept(const std::string& package, const Path& indexed_channel,
                     PackageRecord record) {
    const std::string file = Path(package).filename().string();
    const Json entry = read_object(indexed_channel / platform_of(package) /
                                   "repodata.json")[index_section(file)][file];
    if (!entry.is_object())
        throw Failure("the engine reported success, but did not make " + package);
    record.sha256 = entry.at("sha256");
    record.index_entry = entry.dump();
    withdraw(package);
    move_file(indexed_channel / package, workspace_.untested() / package);
    journal_.packages[package] = std::move(record);
    journal_.save();
}

void Channel::publish(const std::string& package) {
    move_file(workspace_.untested() / package, workspace_.output / package);
    index(platform_of(package));
}

void Channel::hold(const std::string& package) {
    if (!is_published(package)) return;
    index(platform_of(package), package);
    move_file(workspace_.output / package, workspace_.untested() / package);
}

void Channel::withdraw(const std::string& package) {
    const Path file = workspace_.output / package;
    if (fs::exists(file)) index(platform_of(package), package);
    if (is_published(package)) {
        fs::remove(file);
    } else if (fs::exists(file)) {
        const Path aside = workspace_.journal().parent_path() / "replaced" /
                           (package + "." + digests_.of_file(file).substr(0, 8));
        move_file(file, aside);
        notices.push_back(package + " was not as the journal records it, and was moved to " +
                          aside.string());
    }
    fs::remove(workspace_.untested() / package);
    if (journal_.packages.erase(package) > 0) journal_.save();
}

void Channel::withdraw_if(const std::function<bool(const PackageRecord&)>& is_outdated) {
    Strings outdated;
    for (const auto& [package, record] : journal_.packages)
        if (is_outdated(record)) outdated.push_back(package);
    for (const auto& package : outdated) withdraw(package);
}

void Channel::index_all() {
    std::set<std::string> platforms{"noarch", os::native_platform()};
    for (const auto& [package, record] : journal_.packages) platforms.insert(platform_of(package));
    for (const auto& platform : platforms) index(platform);
}

void Channel::index(const std::string& platform, const std::string& leaving_out) {
    const Path folder = workspace_.output / platform;
    Json old = read_object(folder / "repodata.json"), index = old;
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
    // Clients prefer these forms of the index, which another tool may have left and which would now
    // be out of date.
    for (const char* derived : {"repodata.json.zst", "repodata.json.bz2",
                                "repodata_shards.msgpack.zst", "current_repodata.json"})
        fs::remove(folder / derived);
    write_atomically(folder / "repodata.json", json_text(index, 1));
}

} // namespace megabuild::run
