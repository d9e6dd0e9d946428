#include "state/output_files.hpp"

#include "base/hash.hpp"
#include "base/json.hpp"

namespace megabuild::state {
namespace {

namespace fs = std::filesystem;

using FileList = std::map<std::string, std::string>;

const std::string state_folder = ".megabuild", list_file = ".megabuild/files.json",
                  package_ignore = ".condapackageignore";

bool is_present(const Path& path) {
    return fs::exists(fs::symlink_status(path));
}

bool hides_everything(const Path& folder) {
    return fs::is_regular_file(folder / package_ignore) &&
           read_bytes(folder / package_ignore) == "*\n";
}

/// A folder with a journal of format 1 has no list. Its journal and its report name most of ours.
FileList list_from_older_records(const Path& folder) {
    FileList files;
    const json::Json journal = json::read_object(folder / state_folder / "journal.json");
    if (journal.value("format_version", json::Json()) != 1) return files;
    const auto add = [&](const std::string& path) {
        if (fs::is_regular_file(folder / path)) files[path] = sha256_of_file(folder / path);
    };
    if (hides_everything(folder)) add(package_ignore);
    add("noarch/repodata.json");
    for (const auto packages = journal.value("packages", json::Json::object());
         const auto& [package, record] : packages.items()) {
        files[package] = "";
        add(Path(package).replace_filename("repodata.json").generic_string());
    }
    const json::Json report = json::read_object(folder / "report.json");
    if (!report.contains("build_folder") || !report.contains("stages")) return files;
    add("report.json");
    add("logs/sccache.log");
    if (fs::is_regular_file(folder / "report.html") &&
        has_text(read_bytes(folder / "report.html"),
                 "<title>" + report.value("project", "") + ": "))
        add("report.html");
    for (const auto& stage : report["stages"])
        if (const auto log = stage.value("log", json::Json()); log.is_string())
            add("logs/" + Path(log.get<std::string>()).filename().string());
    return files;
}

FileList read_list(const Path& folder) {
    if (!fs::exists(folder / list_file)) return list_from_older_records(folder);
    FileList files;
    for (const auto list = json::read_object(folder / list_file);
         const auto& [path, checksum] : list.items())
        if (checksum.is_string()) files[path] = checksum;
    return files;
}

std::string ignore_rule(const std::string& path) {
    std::string rule = "/";
    for (const char letter : path)
        rule += has_text("*?[]{}\\ !#", {&letter, 1}) ? "\\" + std::string(1, letter)
                                                      : std::string(1, letter);
    return rule + "\n";
}

} // namespace

OutputFiles::OutputFiles(Path folder, const Notify& notify)
    : folder_(std::move(folder)), notify_(notify), files_(read_list(folder_)) {}

Path OutputFiles::claim(const std::string& path) {
    clear(path);
    files_[path] = "";
    save();
    fs::create_directories((folder_ / path).parent_path());
    return folder_ / path;
}

void OutputFiles::seal(const std::string& path) {
    if (!fs::is_regular_file(folder_ / path)) return;
    files_[path] = sha256_of_file(folder_ / path);
    save();
}

Path OutputFiles::write(const std::string& path, const std::string& text) {
    if (is_ours(path) && files_[path] == sha256(text)) return folder_ / path;
    if (is_present(folder_ / path) && !is_ours(path))
        move_aside(path, fs::is_regular_file(fs::symlink_status(folder_ / path)));
    files_[path] = "";
    save();
    write_atomically(folder_ / path, text);
    seal(path);
    return folder_ / path;
}

void OutputFiles::clear(const std::string& path) {
    if (is_ours(path)) fs::remove(folder_ / path);
    if (is_present(folder_ / path)) move_aside(path);
    if (files_.erase(path) > 0) save();
}

void OutputFiles::move_aside(const std::string& path, bool keep_in_place) {
    const Path file = folder_ / path, first = folder_ / state_folder / "replaced" / path;
    Path aside = first;
    for (int number = 2; is_present(aside); ++number)
        aside = Path(first) += "." + std::to_string(number);
    fs::create_directories(aside.parent_path());
    if (keep_in_place)
        fs::copy_file(file, aside);
    else
        fs::rename(file, aside);
    notify_(path + " is not as megabuild recorded it, and is kept as " + aside.string());
}

void OutputFiles::list_package(const std::string& path) {
    if (files_.try_emplace(path).second) save();
}

bool OutputFiles::is_ours(const std::string& path) const {
    const auto known = files_.find(path);
    return known != files_.end() && fs::is_regular_file(fs::symlink_status(folder_ / path)) &&
           (known->second.empty() || known->second == sha256_of_file(folder_ / path));
}

void OutputFiles::save() {
    const std::string heading = "# What megabuild made in this folder.\n";
    Strings ignore_files;
    for (const std::string& name : {std::string(".gitignore"), package_ignore}) {
        // The user's own stays. Ours may be newer than the list, if a run was killed in between.
        const bool is_free = !is_present(folder_ / name) || is_ours(name);
        if (!is_free) files_.erase(name);
        if (is_free) files_[ignore_files.emplace_back(name)] = "";
    }
    write_atomically(folder_ / list_file, json::text_of(files_, 1));
    std::string rules = heading + "/.megabuild/\n*.megabuild-new\n";
    for (const auto& [path, checksum] : files_) rules += ignore_rule(path);
    for (const auto& name : ignore_files) {
        write_atomically(folder_ / name, rules);
        files_[name] = sha256(rules);
    }
    write_atomically(folder_ / list_file, json::text_of(files_, 1));
}

void refuse_to_displace(const Path& folder, const Strings& paths) {
    for (const auto& path : paths)
        if (!fs::exists(folder / state_folder) && is_present(folder / path))
            throw InputError(
                {(folder / path).string()},
                "a build writes a file of this name, and megabuild did not make this one",
                "move it away, or choose another folder with --output-dir");
}

Strings output_files_in(const Path& folder) {
    if (!fs::is_directory(folder / state_folder)) return {};
    Strings paths{state_folder};
    for (const auto& [path, checksum] : read_list(folder)) paths.push_back(path);
    if (fs::exists(folder / list_file) || !hides_everything(folder)) return paths;
    for (const auto& entry : fs::directory_iterator(folder))
        if (const std::string name = entry.path().filename().string();
            !has_item(paths, name) && !has_item(Strings{"logs", package_ignore}, name) &&
            !fs::exists(entry.path() / "repodata.json"))
            throw InputError({(folder / package_ignore).string()},
                             "an earlier megabuild left this file, which hides " + name +
                                 " from every build",
                             "delete it");
    return paths;
}

} // namespace megabuild::state
