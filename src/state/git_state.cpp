#include "state/git_state.hpp"

#include "base/hash.hpp"
#include "base/log.hpp"
#include "engine/tools.hpp"
#include "os/folders.hpp"

namespace megabuild::state {
namespace {

namespace fs = std::filesystem;

os::Captured git(const Path& folder, const Strings& arguments) {
    os::Command command{{engine::required_program("git").string(), "-C", folder.string()}};
    std::ranges::copy(arguments, std::back_inserter(command.arguments));
    // A hook that runs megabuild sets the first three for its own repository.
    command.environment = {{"GIT_DIR", std::nullopt},
                           {"GIT_WORK_TREE", std::nullopt},
                           {"GIT_INDEX_FILE", std::nullopt},
                           {"GIT_CEILING_DIRECTORIES", folder.parent_path().string()},
                           {"GIT_OPTIONAL_LOCKS", "0"}};
    return os::run_captured(command);
}

bool is_commit(const std::string& revision) {
    return revision.size() >= 7 &&
           revision.find_first_not_of("0123456789abcdef") == std::string::npos;
}

/// Empty if the repository has no such revision.
std::string state_in(const Path& repository, const std::string& revision) {
    const auto found =
        git(repository, {"rev-parse", "--verify", "--end-of-options", revision + "^{commit}"});
    if (found.status != 0) return "";
    const std::string commit(trim(found.output));
    return commit + "\n" +
           git(repository, {"for-each-ref", "--merged=" + commit, "refs/tags"}).output;
}

/// Gives git's message if it fails.
std::string update_mirror(const Path& mirror, const std::string& address,
                          const std::string& revision) {
    if (!fs::exists(mirror)) {
        log::note("Reading the history of " + address);
        const Path draft = Path(mirror) += ".new";
        os::remove_folder(draft);
        const auto cloned =
            git(mirror.parent_path(),
                {"clone", "--quiet", "--bare", "--filter=tree:0", "--", address, draft.string()});
        if (cloned.status != 0) return cloned.errors;
        fs::rename(draft, mirror);
    }
    Strings fetch{"fetch",
                  "--quiet",
                  "--force",
                  "--prune",
                  "origin",
                  "refs/heads/*:refs/heads/*",
                  "refs/tags/*:refs/tags/*"};
    // The default branch may have become another.
    if (revision == "HEAD") fetch.emplace_back("HEAD:refs/default");
    if (revision.starts_with("refs/")) fetch.push_back(revision + ":" + revision);
    const auto fetched = git(mirror, fetch);
    return fetched.status == 0 ? "" : fetched.errors;
}

} // namespace

std::optional<std::string> checkout_state(const Path& folder) {
    if (!os::find_program("git")) return std::nullopt;
    const auto changes =
        git(folder, {"status", "--porcelain", "--untracked-files=no", "--ignore-submodules=dirty"});
    if (changes.status != 0) return std::nullopt;
    std::string state = changes.output.empty() ? "clean\n" : "dirty\n";
    for (const Strings& question : {Strings{"show-ref", "--head", "--tags"},
                                    {"symbolic-ref", "HEAD"},
                                    {"rev-parse", "--is-shallow-repository"},
                                    {"ls-files", "--stage"}})
        state += git(folder, question).output;
    return state;
}

std::string revision_state(const std::string& repository, const std::string& revision) {
    std::string state, problem;
    const Path local = repository.starts_with("file://") ? repository.substr(7) : repository;
    if (std::error_code not_a_path; fs::is_directory(local, not_a_path)) {
        state = state_in(fs::canonical(local), revision);
    } else {
        const Path mirror = os::user_cache_folder() / "git" / sha256(repository).substr(0, 16);
        fs::create_directories(mirror.parent_path());
        const os::FileLock lock(Path(mirror) += ".lock");
        lock.wait();
        problem = update_mirror(mirror, repository, revision);
        if (problem.empty() || (is_commit(revision) && fs::exists(mirror)))
            state = state_in(mirror, revision == "HEAD" ? "refs/default" : revision);
    }
    if (!state.empty()) return state;
    // A commit cannot move, and may be on no branch.
    if (is_commit(revision)) return revision;
    throw Failure("cannot see which commit '" + revision + "' is in " + repository + ": " +
                  (problem.empty() ? "it has no such revision" : std::string(trim(problem))) +
                  "\n  hint: name a commit with 'rev' to build without asking");
}

} // namespace megabuild::state
