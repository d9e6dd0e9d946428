#include "run/handover.hpp"

#include "base/error.hpp"
#include "base/hash.hpp"
#include "run/json.hpp"
#include "run/rattler.hpp"

#include <set>

namespace megabuild::run {
namespace {

namespace fs = std::filesystem;

const std::string pinning_file = "pinning/conda_build_config.yaml";
constexpr int handover_format = 1;
const std::string contents_file = "handover.json", records_file = "records.json",
                  objects_file = "objects.tar", packages_folder = "packages/";

InputError bad_handover(const Path& folder, const std::string& cause) {
    return {{folder.string()}, cause, "run the job that made it again, on this commit"};
}

bool stays_in_folder(const std::string& path) {
    return !path.empty() && !Path(path).has_root_path() && !has_item(Path(path), Path(".."));
}

/// A zip file or an artifact would lose the modes, links and exact times by which Ninja knows a
/// finished tree.
void run_tar(const Path& archive, Strings options, const Path& folder,
             const Strings& members = {}) {
    fs::create_directories(folder);
    // GNU tar takes the drive in an archive's path for a host.
    options.insert(options.begin(), required_program("tar").string());
    options.insert(options.end(),
                   {"-f", archive.filename().string(), "-C", folder.generic_string()});
    options.insert(options.end(), members.begin(), members.end());
    const auto result =
        os::run_captured({.arguments = options, .folder = fs::absolute(archive).parent_path()});
    if (result.status != 0)
        throw Failure("tar failed on " + archive.string() + ": " +
                      std::string(trim(result.errors)));
}

void pack(const Path& archive, const Path& folder, const Strings& members) {
    run_tar(archive, {"-c", "--format=pax"}, folder, members);
}

void unpack(const Path& archive, const Path& folder) {
    run_tar(archive, {"-x", "-p", "--no-same-owner"}, folder);
}

void copy_package(const Path& from, const Path& to) {
    fs::create_directories(to.parent_path());
    fs::copy_file(from, to, fs::copy_options::overwrite_existing);
}

Handover read_handover(const Path& folder) {
    const Json contents = read_object(folder / contents_file);
    refuse_newer_format(contents, handover_format, folder / contents_file);
    Handover handover{.folder = folder};
    try {
        handover.project = contents.at("project");
        handover.build_folder = contents.at("build_folder").get<std::string>();
        contents.at("files").get_to(handover.files);
        contents.at("tested").get_to(handover.tested);
    } catch (const Json::exception&) {
        throw bad_handover(folder, contents_file + " is damaged, or was never finished");
    }
    handover.files.try_emplace(records_file);
    for (const auto& [path, checksum] : handover.files)
        if (!stays_in_folder(path) || !fs::is_regular_file(folder / path) ||
            sha256_of_file(folder / path) != checksum)
            throw bad_handover(folder, path + " is missing or damaged");
    return handover;
}

std::string job_in(const std::string& journal_key) {
    const Strings parts = split(journal_key, '/');
    return parts.size() > 1 ? parts[1] : "";
}

/// `cores` has the ids of the trees in the handovers that came before.
void check_handover(const Handover& handover, const Strings& jobs, const CoreCheck& check,
                    const Workspace& workspace, std::map<std::string, std::string>& cores) {
    const auto require = [&](bool holds, const std::string& cause) {
        if (!holds) throw bad_handover(handover.folder, cause);
    };
    const auto require_job = [&](const std::string& job) {
        require(has_item(jobs, job), "this is the work of " + job + ", not of " + join(jobs, ", "));
    };
    require(handover.project == workspace.project,
            "this is the work of another project, " + handover.project);
    if (!handover.build_folder.empty() && handover.build_folder != workspace.root)
        throw InputError({handover.folder.string()},
                         "this was compiled in " + handover.build_folder.string() +
                             ", and serves only there",
                         "leave out --build-root, and let no link lead to that folder");
    const Journal records(handover.folder / records_file);
    require(!records.was_damaged, records_file + " is damaged");
    for (const auto& [key, tree] : records.trees) {
        require_job(job_in(key));
        require(tree.folder == Path(tree.folder).filename() && stays_in_folder(tree.folder),
                "its tree has a bad name");
        require(cores.try_emplace(key, tree.id).first->second == tree.id,
                "this comes from another core than the other handovers");
        const std::string changed = check(job_in(key), tree);
        require(changed.empty(), "this is another core than the feedstock gives: " + changed);
    }
    for (const auto& [package, record] : records.packages) {
        require_job(record.job);
        const auto file = handover.files.find(packages_folder + package);
        require(file != handover.files.end() && file->second == record.sha256,
                package + " is missing or damaged");
    }
}

void take_one(const Handover& handover, Context& context) {
    const Workspace& workspace = context.workspace;
    const Journal records(handover.folder / records_file);
    for (const auto& [key, tree] : records.trees) {
        if (handover.files.contains(tree.folder + ".tar")) {
            context.journal.trees.erase(key);
            context.journal.save();
            rattler::remove_tree(workspace.engine(), tree.folder);
            unpack(handover.folder / (tree.folder + ".tar"),
                   rattler::tree_cache(workspace.engine()));
        }
        context.journal.trees[key] = tree;
    }
    for (const auto& [package, record] : records.packages) {
        context.channel.withdraw_if([&](const PackageRecord& old) {
            return old.project == record.project && old.job == record.job &&
                   old.release == record.release && old.tree_id != record.tree_id;
        });
        const auto known = context.journal.packages.find(package);
        if (known == context.journal.packages.end() || known->second.sha256 != record.sha256 ||
            !context.channel.find(package)) {
            context.channel.withdraw(package);
            copy_package(handover.folder / packages_folder / package,
                         workspace.untested() / package);
            context.journal.packages[package] = record;
            context.journal.save();
        }
    }
    for (const auto& package : handover.tested)
        if (records.packages.contains(package) && !context.channel.is_published(package))
            context.channel.publish(package);
    for (const auto& [key, job] : records.jobs) context.journal.jobs[key] = job;
    context.journal.save();
    if (handover.files.contains(objects_file))
        unpack(handover.folder / objects_file, workspace.cache);
}

/// sccache's folders, without the files that say whose the cache is.
Strings object_folders(const Path& cache) {
    Strings names;
    std::error_code never_used;
    for (const auto& entry : fs::directory_iterator(cache, never_used))
        if (entry.is_directory()) names.push_back("./" + entry.path().filename().string());
    return names;
}

/// By their paths in a handover.
std::map<std::string, std::string> pinning_files(const Path& pinning) {
    if (pinning.empty()) return {};
    const std::string migrations = "share/conda-forge/migrations/";
    std::map<std::string, std::string> files{{pinning_file, read_bytes(pinning)}};
    std::error_code none;
    for (const auto& entry : fs::directory_iterator(pinning.parent_path() / migrations, none))
        if (entry.path().extension() == ".yaml")
            files["pinning/" + migrations + entry.path().filename().string()] = read_bytes(entry);
    return files;
}

/// A handover, or else those that were downloaded side by side into the folder.
std::set<Path> handover_folders(const Path& folder) {
    if (fs::exists(folder / contents_file)) return {folder};
    std::set<Path> found;
    std::error_code missing;
    for (const auto& entry : fs::directory_iterator(folder, missing))
        if (fs::exists(entry.path() / contents_file)) found.insert(entry.path());
    return found;
}

} // namespace

Path handed_pinning(const Path& folder) {
    for (const auto& inner : handover_folders(folder))
        if (fs::exists(inner / pinning_file)) return inner / pinning_file;
    return {};
}

std::vector<Handover> read_handovers(const Path& folder) {
    std::vector<Handover> handovers;
    for (const auto& inner : handover_folders(folder)) handovers.push_back(read_handover(inner));
    if (handovers.empty())
        throw InputError({folder.string()}, "nothing was handed over here",
                         "name a folder that --hand-over wrote");
    return handovers;
}

void take_over(const std::vector<Handover>& handovers, const Strings& jobs, const CoreCheck& check,
               Context& context) {
    std::map<std::string, std::string> cores;
    for (const auto& handover : handovers)
        check_handover(handover, jobs, check, context.workspace, cores);
    for (const auto& handover : handovers) take_one(handover, context);
}

void check_handover_folder(const Path& folder) {
    if (fs::exists(folder) && (!fs::is_directory(folder) ||
                               !(fs::is_empty(folder) || fs::exists(folder / contents_file))))
        throw InputError({folder.string()}, "--hand-over needs a folder of its own",
                         "name a new or empty one");
}

void hand_over(const Path& folder, const Strings& jobs, const HandoverParts& parts,
               Context& context) {
    const Workspace& workspace = context.workspace;
    const auto pinning = pinning_files(parts.pinning);
    for (const Json earlier = read_object(folder / contents_file).value("files", Json::object());
         const auto& [path, checksum] : earlier.items())
        if (stays_in_folder(path)) fs::remove(folder / path);
    write_atomically(folder / contents_file, "{}\n");
    fs::remove(folder / records_file);

    Journal records(folder / records_file);
    Strings files{records_file}, tested;
    const auto is_ours = [&](const std::string& key) {
        return key.starts_with(workspace.project + "/") && has_item(jobs, job_in(key));
    };
    for (const auto& [key, tree] : context.journal.trees) {
        if (!is_ours(key)) continue;
        records.trees[key] = tree;
        if (parts.trees && rattler::tree_is_whole(workspace.engine(), tree.folder))
            pack(folder / files.emplace_back(tree.folder + ".tar"),
                 rattler::tree_cache(workspace.engine()), {tree.folder});
    }
    if (const Strings objects = object_folders(workspace.cache);
        parts.compiler_cache && !objects.empty())
        pack(folder / files.emplace_back(objects_file), workspace.cache, objects);
    const bool is_tied_to_folder = files.size() > 1 || parts.compiler_cache;
    for (const auto& [package, record] : context.journal.packages) {
        const auto file = is_ours(record.project + "/" + record.job) ? context.channel.find(package)
                                                                     : std::nullopt;
        if (!file) continue;
        records.packages[package] = record;
        copy_package(*file, folder / files.emplace_back(packages_folder + package));
        if (context.channel.is_published(package)) tested.push_back(package);
    }
    for (const auto& [key, job] : context.journal.jobs)
        if (is_ours(key)) records.jobs[key] = job;
    records.save();
    for (const auto& [path, text] : pinning)
        write_atomically(folder / files.emplace_back(path), text);

    Json checksums;
    for (const auto& path : files) checksums[path] = sha256_of_file(folder / path);
    write_atomically(folder / contents_file,
                     json_text({{"format_version", handover_format},
                                {"project", workspace.project},
                                {"build_folder", is_tied_to_folder ? workspace.root.string() : ""},
                                {"files", checksums},
                                {"tested", tested}},
                               1));
}

} // namespace megabuild::run
