#include "rerender/repository.hpp"

#include "base/error.hpp"

namespace megabuild::rerender {

std::optional<Repository> Repository::around(const Path& folder) {
    const auto program = os::find_program("git");
    if (!program) return std::nullopt;
    Repository repository;
    repository.start_.arguments = {program->string(), "-C", folder.string()};
    const auto git_folder = repository.ask({"rev-parse", "--absolute-git-dir"});
    if (!git_folder) return std::nullopt;
    repository.git_folder_ = trim(*git_folder);
    return repository;
}

Repository Repository::with_index(const Path& index) const {
    Repository other = *this;
    other.start_.environment["GIT_INDEX_FILE"] = index.string();
    return other;
}

os::Command Repository::command(const Strings& arguments) const {
    os::Command whole = start_;
    whole.arguments.insert(whole.arguments.end(), arguments.begin(), arguments.end());
    return whole;
}

std::optional<std::string> Repository::ask(const Strings& arguments) const {
    os::Captured result = os::run_captured(command(arguments));
    if (result.status != 0) return std::nullopt;
    return std::move(result.output);
}

std::string Repository::run(const Strings& arguments) const {
    os::Captured result = os::run_captured(command(arguments));
    if (result.status != 0) throw Failure("git failed: " + std::string(trim(result.errors)));
    return std::move(result.output);
}

bool Repository::has_committed(const std::string& path) const {
    // Hashes, unlike `git status`, also tell of files that are ignored or assumed unchanged.
    const auto committed = ask({"rev-parse", "--verify", "--quiet", "HEAD:./" + path});
    return committed && committed == ask({"hash-object", "--", path});
}

std::optional<std::string> Repository::staged_text(const std::string& path) const {
    return ask({"cat-file", "blob", ":./" + path});
}

} // namespace megabuild::rerender
