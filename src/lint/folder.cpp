#include "lint/review.hpp"

#include "base/input_warning.hpp"
#include "os/process.hpp"

namespace megabuild::lint {
namespace {

Position start_of_file(const Path& path) {
    return {path.lexically_normal().generic_string(), 1};
}

std::set<Path> yaml_files_in(const Path& folder) {
    std::set<Path> files;
    std::error_code no_such_folder;
    for (const auto& entry : std::filesystem::directory_iterator(folder, no_such_folder))
        if (entry.path().extension() == ".yaml" || entry.path().extension() == ".yml")
            files.insert(entry.path());
    return files;
}

void check_recipe_folder(Review& review) {
    const Subject& subject = review.subject;
    const Path folder = subject.inputs.recipe.path;
    if (const Path other = folder / (review.is_meta_yaml ? "recipe.yaml" : "meta.yaml");
        std::filesystem::exists(other))
        review.add("two-recipes", start_of_file(other),
                   "this recipe is not built, as " + subject.written.path + " is", "remove it");
    if (review.is_meta_yaml || subject.spec || !std::filesystem::exists(folder / "bld.bat")) return;
    const auto names_it = [](const TextFile& file) {
        return has_word(file.code_on(file.all()), "bld");
    };
    if (!names_it(subject.recipe) && std::ranges::none_of(subject.scripts, [&](const auto& script) {
            return !script.path.ends_with("bld.bat") && names_it(script);
        }))
        review.add("unused-bld-bat", start_of_file(folder / "bld.bat"),
                   "rattler-build does not run bld.bat", "rename it to build.bat");
}

void check_ci_folders(Review& review) {
    const Subject& subject = review.subject;
    const auto is_job_file = [](const Path& path) { return path.extension() == ".yaml"; };
    if (std::ranges::none_of(yaml_files_in(subject.feedstock / ".ci_support"), is_job_file))
        review.add("no-job-files", {subject.written.path, 1},
                   "there are no job files in .ci_support, so the CI builds nothing",
                   "run 'megabuild rerender'");
    for (const Path& workflow : yaml_files_in(subject.feedstock / ".github" / "workflows"))
        if (workflow.filename() != "conda-build.yml")
            review.add("own-workflow", start_of_file(workflow),
                       "conda-forge lets a feedstock have only the workflow that builds it",
                       "remove this file");
}

void run_shellcheck(Review& review) {
    const yaml::Node& enabled = review.settings["shellcheck"]["enabled"];
    Strings scripts;
    for (const TextFile& script : review.subject.scripts)
        if (script.path.ends_with(".sh")) scripts.push_back(script.path);
    if (!is_yes(enabled.text) || scripts.empty()) return;
    const auto program = os::find_program("shellcheck");
    if (!program)
        return warn_about(enabled.position, "shellcheck is not on PATH, so no script is checked",
                          "install it from conda-forge");
    // SC2154 is about a variable that the script does not set, as is each one of conda's.
    Strings arguments{program->string(), "--format=gcc",     "--shell=bash",
                      "--enable=all",    "--exclude=SC2154", "--"};
    arguments.insert(arguments.end(), scripts.begin(), scripts.end());
    const os::Captured result = os::run_captured({.arguments = arguments});
    if (result.status > 1)
        review.add("shellcheck", enabled.position,
                   "shellcheck failed: " + std::string(trim(result.errors)), "run it by hand");
    // FILE:LINE:COLUMN: KIND: MESSAGE [SC1234]
    for (const auto& line : split_lines(replace_all(result.output, "\r", "")))
        for (const auto& script : scripts) {
            if (!line.starts_with(script + ":")) continue;
            const std::string rest = line.substr(script.size() + 1);
            const auto message = rest.find(": ", rest.find(": ") + 2), rule = rest.rfind(" [SC");
            const auto number = parse_integer(rest.substr(0, rest.find(':')));
            if (!number || rule == std::string::npos || message >= rule) continue;
            review.add("shellcheck", {script, static_cast<int>(*number)},
                       rest.substr(message + 2, rule - message - 2),
                       "see https://www.shellcheck.net/wiki/" +
                           rest.substr(rule + 2, rest.size() - rule - 3));
        }
}

} // namespace

void review_folder(Review& review) {
    check_recipe_folder(review);
    check_ci_folders(review);
    run_shellcheck(review);
}

} // namespace megabuild::lint
