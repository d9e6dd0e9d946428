#include "run/sources.hpp"

#include "base/error.hpp"
#include "run/json.hpp"
#include "spec/spec.hpp"

namespace megabuild::run {
namespace {

bool is_commit(const std::string& revision) {
    return revision.size() >= 7 &&
           revision.find_first_not_of("0123456789abcdef") == std::string::npos;
}

std::string commit_of(const Json& source, const Path& recipe_folder) {
    const std::string url = source.at("git");
    const std::string revision =
        source.value("rev", source.value("tag", source.value("branch", "HEAD")));
    if (source.contains("rev") && is_commit(revision)) return revision;
    const bool is_local = std::filesystem::exists((recipe_folder / url).lexically_normal());
    const auto answer = os::run_captured(
        {.arguments = {required_program("git").string(), "ls-remote", "--",
                       is_local ? (recipe_folder / url).lexically_normal().string() : url,
                       revision}});
    if (answer.status != 0)
        throw Failure("cannot see which commit '" + revision +
                      "' is: " + std::string(trim(answer.errors)) +
                      "\n  hint: name a commit with 'rev' to build without asking");
    return answer.output;
}

} // namespace

Manifest source_manifest(const Json& sources, const Path& recipe_folder, Context& context) {
    const Workspace& workspace = context.workspace;
    // A source may hold the feedstock. What these do to a build is fingerprinted apart.
    std::vector<Path> left_out = workspace.own_folders();
    left_out.insert(left_out.end(), {workspace.feedstock / spec::file_name, recipe_folder,
                                     workspace.feedstock / ".ci_support"});
    Manifest manifest;
    for (std::size_t index = 0; index < sources.size(); ++index) {
        const Json& source = sources[index];
        const std::string label = index == 0 ? "" : "source " + std::to_string(index + 1) + ": ";
        const auto resolved = [&](const Json& path) {
            return (recipe_folder / path.get<std::string>()).lexically_normal();
        };
        if (source.contains("path"))
            for (auto& [path, digest] : context.digests.of_source(
                     resolved(source["path"]), source.value("use_gitignore", true), left_out))
                manifest[label + path] = std::move(digest);
        if (source.contains("git"))
            manifest[label + "the git commit"] = commit_of(source, recipe_folder);
        for (const auto& patch : source.value("patches", Json::array()))
            manifest[label + patch.get<std::string>()] = context.digests.of_file(resolved(patch));
    }
    return manifest;
}

} // namespace megabuild::run
