#include "rerender/commit.hpp"

#include "base/error.hpp"
#include "ci/provider_files.hpp"
#include "ci/readme.hpp"
#include "os/machine.hpp"
#include "project/ci_settings.hpp"
#include "rerender/ownership.hpp"
#include "spec/generated.hpp"

#include <cstdlib>
#include <random>

namespace megabuild::rerender {
namespace {

namespace fs = std::filesystem;

/// A new name in git's own folder. The file of that name goes when this object does.
class ScratchFile {
public:
    explicit ScratchFile(const Repository& git)
        : path(git.git_folder() / ("megabuild-" + std::to_string(std::random_device()()))) {}
    ~ScratchFile() {
        std::error_code ignored;
        fs::remove(path, ignored);
    }
    ScratchFile(const ScratchFile&) = delete;
    ScratchFile& operator=(const ScratchFile&) = delete;

    const Path path;
};

Repository repository_to_commit_in(const Path& folder) {
    if (!os::find_program("git")) throw InputError({}, "--commit needs git, which is not on PATH");
    const auto repository = Repository::around(folder);
    if (!repository)
        throw InputError({folder.string()}, "--commit needs a git repository",
                         "run 'git init', or leave it out");
    // Git would record our commit as the result of the unfinished merge, cherry-pick or revert.
    for (const char* unfinished : {"MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD"})
        if (repository->ask({"rev-parse", "--verify", "--quiet", unfinished}))
            throw InputError({folder.string()},
                             "--commit cannot go with an unfinished merge, cherry-pick or revert",
                             "finish that first, or leave --commit out");
    return *repository;
}

/// The paths that a git command lists when given `-z`.
Strings listed_paths(const Repository& git, const Strings& arguments) {
    Strings paths = split(git.run(arguments), '\0');
    std::erase(paths, "");
    return paths;
}

/// The files that the index has and an earlier rerender has removed from the disk. Their text in
/// the index tells whether a generator made them.
Strings removed_earlier(const Repository& git, const Draft& draft) {
    const Ownership staged([&](const std::string& path) { return git.staged_text(path); });
    const Strings in_draft = draft.files.paths();
    const bool writes_ci = has_item(in_draft, ".scripts/megabuild-job.sh");
    const auto is_ours = [&](const std::string& path) {
        // A migration's removal belongs in the commit, as its job files were made without it.
        if (path.starts_with(migration_folder + "/")) return path.ends_with(".yaml");
        if (path.starts_with(job_folder + "/")) return staged.is_job_file(path);
        if (path.starts_with("recipe/"))
            return spec::provenance(git.staged_text(path).value_or("")) ==
                   spec::Provenance::generated;
        if (has_item(ci::provider_paths(), path))
            return staged.by_header(path) == Owner::megabuild ||
                   (writes_ci && staged.by_header(path) == Owner::smithy);
        return writes_ci && path.starts_with(".scripts/") &&
               has_item(staged.smithy_scripts(), path);
    };
    Strings paths = listed_paths(git, {"ls-files", "--deleted", "-z"});
    std::erase_if(paths, [&](const std::string& path) {
        return has_item(in_draft, path) || draft.is_skipped(path) || !is_ours(path);
    });
    return paths;
}

/// Puts the table into the index's own README, so that the user's edits on disk stay out.
void stage_readme_table(const Repository& git, const std::string& table) {
    const std::string before = git.staged_text(readme_file).value_or("");
    const auto after = ci::readme_with_table(before, table);
    const Strings entry = split_words(git.run({"ls-files", "--stage", "--", readme_file}));
    const std::string mode = entry.empty() ? "100644" : entry.front();
    if (!after || *after == before || !mode.starts_with("100")) return;
    const ScratchFile text(git);
    write_atomically(text.path, *after);
    const std::string blob = git.run({"hash-object", "-w", "--no-filters", text.path.string()});
    // --cacheinfo alone takes its path from the top of the repository.
    const std::string prefix = replace_all(git.run({"rev-parse", "--show-prefix"}), "\n", "");
    git.run({"update-index", "--add", "--cacheinfo", mode, std::string(trim(blob)),
             prefix + readme_file});
}

/// How `.ci_support/` differs between the last commit and the index. That includes what an earlier
/// rerender wrote.
std::vector<FileSet::Change> staged_job_changes(const Repository& git) {
    std::vector<FileSet::Change> changes;
    for (const auto& path : listed_paths(git, {"diff", "--cached", "--name-only", "--no-renames",
                                               "--relative", "-z", "--", job_folder}))
        changes.push_back(
            {path, git.ask({"cat-file", "blob", "HEAD:./" + path}), git.staged_text(path)});
    return changes;
}

/// Runs a command on our own terminal, which an editor needs. False if it fails.
bool run_on_terminal(const os::Command& command) {
    for (const auto& [name, value] : command.environment)
        os::set_environment_variable(name, value.value_or(""));
    const std::string line = command.text() + " 1>&2";
    // cmd takes away a line's first and last quote.
    return std::system((os::is_windows ? '"' + line + '"' : line).c_str()) == 0;
}

} // namespace

Committer::Committer(const Path& folder)
    : folder_(folder), repository_(repository_to_commit_in(folder)),
      is_spec_edited_(!repository_.has_committed(spec::file_name)) {}

void Committer::stage(const Repository& git, const Draft& draft) const {
    Strings paths = removed_earlier(git, draft);
    std::ranges::remove_copy(draft.files.paths(), back_inserter(paths), readme_file);
    if (is_spec_edited_) std::erase(paths, spec::file_name);
    if (std::filesystem::is_regular_file(folder_ / project::settings_file))
        add_once(paths, project::settings_file);
    // Unlike `git add`, this takes names as they are, and takes the CI files that conda-smithy's
    // .gitignore hides. A Windows command line has room for only so many.
    constexpr std::size_t most_paths = 100;
    while (!paths.empty()) {
        Strings arguments{"update-index", "--add", "--remove", "--"};
        for (; !paths.empty() && arguments.size() < most_paths; paths.pop_back())
            arguments.push_back(paths.back());
        git.run(arguments);
    }
    if (draft.readme_table) stage_readme_table(git, *draft.readme_table);
}

bool Committer::commit(const Draft& draft, const Wording& wording, bool edit) const {
    // The commit is made from an index of its own: the last commit, and our files on top.
    const ScratchFile index(repository_);
    const Repository ours = repository_.with_index(index.path);
    try {
        stage(repository_, draft);
        const bool has_commit =
            repository_.ask({"rev-parse", "--verify", "--quiet", "HEAD"}).has_value();
        ours.run({"read-tree", has_commit ? "HEAD" : "--empty"});
        stage(ours, draft);
        if (ours.ask({"diff", "--cached", "--quiet"})) return false;
        // A file, since a Windows command line cannot hold a line break.
        const ScratchFile message(repository_);
        write_atomically(message.path, wording(staged_job_changes(ours)));
        if (!edit)
            ours.run({"commit", "--file", message.path.string()});
        else if (!run_on_terminal(
                     ours.command({"commit", "--edit", "--file", message.path.string()})))
            throw Failure("git made no commit");
    } catch (const Failure& failure) {
        throw Failure(std::string("the files are written, but ") + failure.what());
    }
    return true;
}

Strings Committer::uncommitted_inputs() const {
    Strings paths;
    if (is_spec_edited_ && fs::exists(folder_ / spec::file_name)) paths.push_back(spec::file_name);
    for (const auto& [folder, extension] :
         {std::pair{migration_folder, ".yaml"}, std::pair{ci::own_templates_folder, ".in"}}) {
        std::error_code absent;
        for (const auto& entry : fs::directory_iterator(folder_ / folder, absent))
            if (const auto path = folder + "/" + entry.path().filename().string();
                path.ends_with(extension) && !repository_.has_committed(path))
                paths.push_back(path);
    }
    std::ranges::sort(paths);
    return paths;
}

} // namespace megabuild::rerender
