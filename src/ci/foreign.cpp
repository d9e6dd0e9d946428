#include "ci/foreign.hpp"

namespace megabuild::ci {
namespace {

namespace fs = std::filesystem;

/// The name in `CONFIG: linux_64_` or `CONFIG=linux_64_`, and nothing for a variable such as
/// `$(CONFIG)`.
std::string job_named_in(std::string_view line) {
    line = line.substr(0, line.find('#'));
    const auto at = std::min(line.find(" CONFIG:"), line.find(" CONFIG="));
    if (at == std::string_view::npos) return {};
    const Strings words = split_words(line.substr(at + std::string_view(" CONFIG:").size()));
    if (words.empty()) return {};
    std::string name = words.front();
    std::erase_if(name, [](char letter) { return letter == '"' || letter == '\''; });
    return starts_with_system(name) && std::ranges::count(name, '_') >= 2 ? name : "";
}

} // namespace

bool starts_with_system(const std::string& name) {
    const Strings systems{"emscripten", "freebsd", "linux", "osx", "wasi", "win", "zos"};
    return has_item(name, '_') && has_item(systems, split(name, '_').front());
}

bool is_architecture(const std::string& word) {
    return has_item(split_words("32 64 aarch64 arm64 armv6l armv7l loongarch64 ppc64 ppc64le "
                                "riscv32 riscv64 s390x wasm32 z"),
                    word);
}

Strings other_provider_paths() {
    return {".appveyor.yml", ".circleci/config.yml", ".drone.yml",
            ".travis.yml",   ".woodpecker.yml",      "appveyor.yml"};
}

std::vector<variant::File> read_ci_files(const Path& feedstock) {
    std::set<Path> paths{"azure-pipelines.yml"};
    for (const auto& path : other_provider_paths()) paths.insert(path);
    for (const Path folder : {".azure-pipelines", ".circleci", ".github/workflows"})
        if (fs::is_directory(feedstock / folder))
            for (const auto& entry : fs::directory_iterator(feedstock / folder))
                if (entry.path().extension() == ".yml" || entry.path().extension() == ".yaml")
                    paths.insert(folder / entry.path().filename());

    std::vector<variant::File> files;
    for (const auto& path : paths)
        if (fs::is_regular_file(feedstock / path) && is_inside(feedstock, feedstock / path))
            files.push_back({path.generic_string(), read_script(feedstock / path)});
    return files;
}

JobMismatches compare_jobs(const std::vector<variant::File>& ci_files,
                           const std::vector<plan::Job>& jobs) {
    std::set<std::string> current, named;
    for (const auto& job : jobs) current.insert(job.name);

    JobMismatches mismatches;
    for (const auto& file : ci_files) {
        Position position{file.path};
        for (const auto& line : split_lines(file.text)) {
            ++position.line;
            const std::string name = job_named_in(line);
            if (name.empty()) continue;
            named.insert(name);
            if (!current.contains(name))
                mismatches.gone.push_back(position.text() + " names the job " + name +
                                          ", which is gone");
        }
    }
    for (const auto& job : jobs)
        if (!named.empty() && !named.contains(job.name))
            mismatches.not_run.push_back("no CI file runs the job " + job.name);
    return mismatches;
}

} // namespace megabuild::ci
