#include "cli/rerender.hpp"

#include "base/log.hpp"
#include "ci/job_file.hpp"
#include "ci/readme.hpp"
#include "cli/output.hpp"
#include "os/machine.hpp"
#include "os/process.hpp"
#include "rerender/ci_files.hpp"
#include "spec/update.hpp"

#include <nlohmann/json.hpp>

namespace megabuild::cli {
namespace {

namespace fs = std::filesystem;

const std::string job_folder = ".ci_support", readme_name = "README.md";

/// Writes each job's file, and removes the other job files and the finished migrations.
void add_job_files(FileSet& files, const project::Project& project, const CiFiles& ci_files,
                   const std::vector<plan::Job>& jobs) {
    const Path& folder = project.folder;
    for (const auto& job : jobs)
        if (const auto path = job_folder + "/" + job.name + ".yaml"; !ci_files.is_skipped(path))
            files.write(path, ci::job_file_text(job));

    Strings stale;
    if (project.feedstock)
        for (const auto& [name, reason] : plan::finished_migrations(*project.feedstock))
            stale.push_back(job_folder + "/migrations/" + name);
    if (fs::is_directory(folder / job_folder))
        for (const auto& entry : fs::directory_iterator(folder / job_folder))
            if (entry.path().extension() == ".yaml" && !entry.is_directory())
                stale.push_back(job_folder + "/" + entry.path().filename().string());
    for (const auto& path : stale)
        if (!ci_files.is_skipped(path)) files.remove(path);
}

FileSet rerendered_files(const project::Project& project, const CiFiles& ci_files,
                         const std::vector<plan::Job>& jobs, bool force) {
    FileSet files(project.folder);
    if (project.spec) spec::update_recipe(files, project.folder, *project.generated, force);
    add_job_files(files, project, ci_files, jobs);
    return files;
}

/// Commits what a rerender owns, and nothing else that the user has staged.
class Committer {
public:
    /// Refuses at once if no commit could be made, so that no file has changed by then.
    explicit Committer(Path folder) : folder_(std::move(folder)) {
        const auto program = os::find_program("git");
        if (!program) throw InputError({}, "--commit needs git, which is not on PATH");
        program_ = *program;
        if (os::run_captured(git({"rev-parse", "--git-dir"})).status != 0)
            throw InputError({folder_.string()}, "--commit needs a git repository",
                             "run 'git init', or leave it out");
    }

    /// Takes these files as they are now, since an earlier rerender may have written or removed
    /// them.
    void commit(const FileSet& files, Strings removable, const std::string& message,
                bool edit) const {
        Strings paths;
        if (fs::exists(folder_ / job_folder)) paths.push_back(job_folder);
        for (const auto& path : files.paths())
            if (!path.starts_with(job_folder + "/") && (path != readme_name || has_new_table()))
                (fs::exists(folder_ / path) ? paths : removable).push_back(path);
        // conda-smithy's .gitignore leaves out the CI files.
        for (const Strings& to_stage : {paths, listed({"ls-files", "--deleted"}, removable)})
            if (!to_stage.empty()) check(git({"add", "--all", "--force", "--"}, to_stage));
        for (const auto& path : listed(
                 {"diff", "--name-only", "--relative", "--no-renames", "--diff-filter=D", "HEAD"},
                 removable))
            paths.push_back(path);
        if (paths.empty() ||
            os::run_captured(git({"status", "--porcelain", "--"}, paths)).output.empty())
            return log::note("Nothing to commit");
        if (!edit) return check(git({"commit", "--message", message, "--"}, paths));
        // The editor needs our terminal.
        const std::string line =
            git({"commit", "--edit", "--message", message, "--"}, paths).text() + " 1>&2";
        // cmd takes away a line's first and last quote.
        if (std::system((os::is_windows ? '"' + line + '"' : line).c_str()) != 0)
            throw Failure("the files are written and staged, but git made no commit");
    }

private:
    os::Command git(const Strings& arguments, const Strings& paths = {}) const {
        os::Command command{{program_.string(), "-C", folder_.string()}};
        for (const Strings* part : {&arguments, &paths})
            command.arguments.insert(command.arguments.end(), part->begin(), part->end());
        return command;
    }

    /// In the last commit or the index. Edits of the user's alone are no reason to commit the
    /// README.
    bool has_new_table() const {
        const std::string table = ci::table_in(read_bytes(folder_ / readme_name));
        return std::ranges::any_of(Strings{"HEAD:./", ":./"}, [&](const std::string& version) {
            return ci::table_in(os::run_captured(git({"show", version + readme_name})).output) !=
                   table;
        });
    }

    /// What a git command lists of these paths.
    Strings listed(Strings arguments, const Strings& paths) const {
        arguments.emplace_back("--");
        return paths.empty() ? Strings()
                             : split_lines(os::run_captured(git(arguments, paths)).output);
    }

    static void check(const os::Command& command) {
        if (const auto result = os::run_captured(command); result.status != 0)
            throw Failure("the files are written, but git failed: " +
                          std::string(trim(result.errors)));
    }

    Path folder_, program_;
};

void print_rerender_json(const Changes& changes, const std::vector<plan::Job>& jobs,
                         const project::PinningFile& pinning, const Strings& warnings, bool check) {
    Json report{{"pinning", {{"file", pinning.path.string()}, {"version", pinning.version}}},
                {"written", !check},
                {"jobs", Json::array()},
                {"changes", changes_json(changes, check)},
                {"warnings", warnings}};
    for (const auto& job : jobs)
        report["jobs"].push_back({{"name", job.name},
                                  {"platform", job.target.platform},
                                  {"build_platform", job.target.build_platform},
                                  {"provider", job.target.provider}});
    print_json(report);
}

} // namespace

Changes rerender_changes(const project::Project& project, const std::vector<plan::Job>& jobs) {
    const RerenderOptions defaults;
    const CiFiles ci_files(project, defaults);
    FileSet files = rerendered_files(project, ci_files, jobs, true);
    ci_files.add_to(files, jobs);
    return files.changes();
}

int rerender(const RerenderOptions& options) {
    if (options.check && !options.commit.empty())
        throw InputError({}, "--check writes nothing, so it cannot --commit");
    std::optional<Committer> committer;
    if (!options.commit.empty()) committer.emplace(project::feedstock_folder(options));

    // Other commands may follow a link to these.
    for (const Path folder = project::feedstock_folder(options);
         const auto& name : Strings{spec::file_name, "conda-forge.yml"})
        require_inside(folder, folder / name);
    const project::Project project = project::read_project(options);
    const project::PinningFile& pinning = project.pinning;
    const CiFiles ci_files(project, options);
    const auto jobs = project.jobs(false);

    FileSet files = rerendered_files(project, ci_files, jobs, options.force || options.check);
    Strings warnings = ci_files.add_to(files, jobs);
    if (jobs.empty())
        warnings.emplace_back("the recipe is skipped on every platform, so there is no job");

    const Changes changes = options.check ? files.changes() : files.commit();
    if (!options.check) ci_files.make_script_executable();
    if (options.json)
        print_rerender_json(changes, jobs, pinning, warnings, options.check);
    else
        print_changes(changes, counted(jobs.size(), "job"), options.check);
    for (const auto& warning : warnings) log::warn(warning);

    if (committer)
        committer->commit(
            files, ci_files.removable_paths(),
            "MNT: Re-rendered with megabuild" +
                (pinning.version.empty() ? "" : " and conda-forge-pinning " + pinning.version),
            options.commit == "edit");
    return options.check && !changes.empty() ? failed : done;
}

} // namespace megabuild::cli
