#include "run/rattler.hpp"

#include "base/error.hpp"
#include "os/folders.hpp"
#include "run/json.hpp"

namespace megabuild::run::rattler {
namespace {

namespace fs = std::filesystem;

Failure unknown_layout(const Path& path) {
    return Failure(
        "this rattler-build keeps its staging trees in a layout that megabuild does not know (" +
        path.string() + "); use rattler-build " + tested_version);
}

} // namespace

os::Command Engine::command(const Strings& arguments, const Path& temp) const {
    os::Command result{.arguments = {program.string()}, .folder = temp};
    result.arguments.insert(result.arguments.end(), arguments.begin(), arguments.end());
    result.arguments.insert(result.arguments.end(),
                            {"--log-style=plain", "--color=never", "--wrap-log-lines=false"});
    if (!variants_name_channels || arguments[0] == "test")
        for (const auto& channel : channels) result.arguments.push_back("--channel=" + channel);
    result.environment["TMPDIR"] = temp.string();
    // Its plain log style takes no notice of --color.
    result.environment["NO_COLOR"] = "1";
    if (!cuda.empty()) result.environment["CONDA_OVERRIDE_CUDA"] = cuda;
    return result;
}

os::Command Engine::build(const Path& recipe, const Path& folder, const Path& temp) const {
    // --keep-build leaves the folder for us to measure and remove.
    return command({"build", "--recipe", recipe.string(), "--target-platform", platform,
                    "--output-dir", folder.string(), "--no-build-id", "--skip-existing=local",
                    "--test=skip", "--keep-build"},
                   temp);
}

os::Command Engine::build_and_test(const Path& recipe, const Path& job_file, const Path& folder,
                                   const Path& temp) const {
    return command({"build", "--recipe", recipe.string(), "--variant-config", job_file.string(),
                    "--target-platform", platform, "--output-dir", folder.string(), "--no-build-id",
                    "--keep-build"},
                   temp);
}

os::Command Engine::test(const Path& package, const Path& temp) const {
    return command({"test", "--package-file", package.string(), "--output-dir", temp.string()},
                   temp);
}

os::Command Engine::render(const Path& recipe, const Path& folder, bool with_solve) const {
    os::Command result = command({"build", "--recipe", recipe.string(), "--target-platform",
                                  platform, "--output-dir", folder.string(), "--render-only"},
                                 recipe.parent_path());
    if (with_solve) result.arguments.emplace_back("--with-solve");
    return result;
}

std::string closing_error(const std::string& output) {
    const auto start = output.find("Error:");
    return std::string(
        trim(std::string_view(output).substr(start == std::string::npos ? 0 : start)));
}

std::string package_of(const Json& output) {
    const Json& recipe = output.at("recipe");
    return output.at("build_configuration").at("target_platform").get<std::string>() + "/" +
           join({recipe.at("package").at("name"), recipe.at("package").at("version"),
                 recipe.at("build").at("string")},
                "-") +
           ".conda";
}

Solve solve_of(const Json& output) {
    Solve solve;
    for (const char* environment : {"build", "host"}) {
        const Json solved = output.at("finalized_dependencies").value(environment, Json());
        if (solved.is_null()) continue;
        for (const auto& package : solved.at("resolved"))
            solve[environment][package.at("name")] = {package.at("version"), package.at("build"),
                                                      package.value("sha256", "")};
    }
    return solve;
}

Path build_folder(const Path& folder) {
    return folder / "bld";
}

Path tree_cache(const Path& folder) {
    return folder / "build_cache";
}

Path parked_tree(const Path& folder, const std::string& name) {
    return (name.empty() ? folder : tree_cache(folder) / name) / "parked";
}

Strings trees(const Path& folder) {
    Strings names;
    std::error_code no_cache_yet;
    for (const auto& entry : fs::directory_iterator(tree_cache(folder), no_cache_yet)) {
        names.push_back(entry.path().filename().string());
        if (!names.back().starts_with("staging_")) throw unknown_layout(entry.path());
    }
    return names;
}

bool tree_is_whole(const Path& folder, const std::string& name) {
    const Path tree = tree_cache(folder) / name;
    // The engine writes this file last.
    const Json metadata = read_object(tree / "metadata.json");
    if (metadata.empty()) return false;
    if (!metadata.contains("prefix_files") || !metadata.contains("work_dir_files"))
        throw unknown_layout(tree);
    if (fs::exists(tree / "work_dir/_megabuild/parked.txt") &&
        !fs::is_directory(parked_tree(folder, name)))
        return false;
    return fs::is_directory(tree / "work_dir") &&
           std::ranges::all_of(metadata["prefix_files"], [&](const Json& file) {
               return fs::exists(fs::symlink_status(tree / "prefix" / file.get<std::string>()));
           });
}

void remove_tree(const Path& folder, const std::string& name) {
    fs::remove(tree_cache(folder) / name / "metadata.json");
    os::remove_folder(tree_cache(folder) / name);
}

} // namespace megabuild::run::rattler
