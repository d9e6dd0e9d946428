#include "engine/conda_build.hpp"

#include "base/embedded.hpp"
#include "base/hash.hpp"
#include "base/json.hpp"
#include "base/log.hpp"
#include "ci/job_file.hpp"
#include "engine/channels.hpp"
#include "engine/cmake_launcher.hpp"
#include "engine/description.hpp"
#include "engine/shell_hooks.hpp"
#include "os/background.hpp"
#include "os/folders.hpp"
#include "os/machine.hpp"

#include <utility>

namespace megabuild::engine {
namespace {

using json::Json;

Source read_meta_source(const Json& node) {
    Source source{.patches = texts_in(node.value("patches", Json())), .description = node.dump()};
    const auto first_of = [&](const Strings& keys) {
        for (const auto& key : keys)
            if (const Strings texts = texts_in(node.value(key, Json()));
                !texts.empty() && !texts[0].empty())
                return texts[0];
        return std::string();
    };
    source.location = first_of({"path", "git_url", "url", "hg_url", "svn_url"});
    if (!first_of({"path"}).empty()) source.kind = Source::Kind::path;
    if (!first_of({"git_url"}).empty()) source.kind = Source::Kind::git;
    if (const auto revision = first_of({"git_rev", "git_tag", "git_branch"}); !revision.empty())
        source.revision = revision.starts_with("origin/") ? revision.substr(7) : revision;
    source.has_checksum =
        !first_of(split_words("md5 sha1 sha224 sha256 sha384 sha512 content_sha256 content_sha384 "
                              "content_sha512 svn_rev"))
             .empty();
    return source;
}

Json answer_in(const Path& folder) {
    return Json::parse(read_bytes(folder / "answer.json"));
}

Solve read_solve(const Json& answer) {
    Solve solved;
    for (const auto& package : answer)
        solved[package.at("environment")][package.at("name")] = {
            package.at("version"), package.at("build"), package.at("sha256")};
    return solved;
}

/// A solve that started before it was asked for.
struct EarlySolve {
    explicit EarlySolve(const os::Command& command) : folder(command.folder), process(command) {}

    /// A build with newer packages than its recorded solve would be made again for nothing.
    bool is_recent() const {
        return std::chrono::steady_clock::now() - start < std::chrono::minutes(1);
    }

    const Path folder;
    const std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
    os::Background process;
};

class CondaBuild final : public Engine {
public:
    CondaBuild(Setup setup, const plan::Job& job)
        : setup_(std::move(setup)), channels_(channels_for(setup_.channels, job)),
          platform_(job.target.platform), cuda_(job.cuda_version()) {}

    std::vector<Output> render(const Recipe& recipe) override {
        std::vector<Output> outputs;
        try {
            for (const auto& node : ask("render", recipe)) outputs.push_back(read_meta(node));
        } catch (const Failure& failure) {
            throw Refusal(std::string("conda-build cannot render this:\n") + failure.what(), 0);
        }
        return outputs;
    }

    std::vector<std::optional<Solve>> solve_again(const Recipe& recipe,
                                                  const std::vector<Environments>& asked,
                                                  const Path&) override {
        return {asked.size(), solve(recipe)};
    }

    void expect_work(const Recipe& recipe) override {
        // Another folder would need another copy of the source.
        if (render_reads_source_ || (early_solve_ && early_solve_->is_recent())) return;
        early_solve_.reset();
        early_solve_.emplace(
            asking("solve", recipe, setup_.private_folder / sha1(recipe.job.name).substr(0, 8)));
    }

    os::Command build(const BuildRequest& request) override {
        stock_channel(setup_.folder, platform_, {});
        if (early_solve_ && !early_solve_->is_recent()) early_solve_.reset();
        try {
            // Before the build, so that a dependency which appears during it counts as new.
            solve_at_start_ = solve(request.recipe);
        } catch (const Failure&) {
            // The stage is then cancelled as soon as it has started.
            if (!os::interrupt()) throw;
        }
        // It exports every variant key to its scripts, and hashes only those that the recipe uses.
        plan::Job job = request.recipe.job;
        if (request.launcher && os::is_windows) {
            for (const auto& [name, value] : cmake_launcher_variables(*request.launcher))
                job.variants[name] = {value};
        } else if (request.launcher) {
            job.variants["BASH_ENV"] = {
                write_compiler_hook(*request.launcher, request.temp).string()};
        }
        os::Command command = base_command(
            {request.recipe.folder.string(), "--variant-config-files",
             write_job_file(job, request.temp), "--croot", build_folder(setup_.folder).string(),
             "--cache-dir", (setup_.folder / "src_cache").string(), "--output-folder",
             setup_.folder.string(), "--no-build-id", "--suppress-variables"},
            request.temp);
        // Only a build runs the tests of downstream packages.
        if (!request.is_tested || !has_downstream_tests_)
            command.arguments.emplace_back("--no-test");
        if (!setup_.extra_meta.empty()) command.arguments.emplace_back("--extra-meta");
        std::ranges::copy(setup_.extra_meta, std::back_inserter(command.arguments));
        command.environment["CPU_COUNT"] = std::to_string(request.jobs);
        return command;
    }

    Built collect(const BuildRequest&) override {
        Built built{indexed_packages(setup_.folder, platform_), {.solve = solve_at_start_}};
        if (built.packages.empty())
            throw Failure("conda-build reported success, but made no package");
        return built;
    }

    os::Command test(const std::vector<Path>& packages, const Path& channel,
                     const Path& temp) override {
        Strings arguments{"--test"};
        for (const auto& package : packages) arguments.push_back(package.string());
        arguments.insert(arguments.end(),
                         {"--croot", (temp / "b").string(), "--channel=" + channel.string()});
        return base_command(arguments, temp);
    }

    Strings inherited_variables() const override {
        return split_words("CFLAGS CXXFLAGS LDFLAGS LD_RUN_PATH MACOSX_DEPLOYMENT_TARGET OSX_ARCH "
                           "CONDA_BUILD_SYSROOT");
    }

    Strings rendered_files() const override { return {}; }

    Path source_cache(Source::Kind kind) const override {
        const Path cache = setup_.folder / "src_cache";
        return kind == Source::Kind::git ? cache / "git_cache" : cache;
    }

private:
    Output read_meta(const Json& node) {
        const Json& meta = node.at("meta");
        render_reads_source_ |= node.at("reads_source").get<bool>();
        has_downstream_tests_ |=
            !texts_in(meta.value("/test/downstreams"_json_pointer, Json())).empty();
        Output output{
            .name = node.at("name"),
            .release = release_of(node.at("version"), node.at("number")),
            .variant = variant_of(node.at("variant")),
            .context = lines_of(node.at("variables")),
            .own = {.build = {lines_of(meta),
                              texts_in(meta.value("/about/license_file"_json_pointer, Json()))}}};
        for (const auto& source : node.at("sources"))
            output.own.sources.push_back(read_meta_source(source));
        return output;
    }

    /// The pinning's channels stay as they are, but for their secrets.
    static std::string write_job_file(const plan::Job& job, const Path& folder) {
        write_atomically(folder / "job.yaml",
                         ci::job_file_text(with_channels(job, channels_for({}, job))));
        return (folder / "job.yaml").string();
    }

    /// Puts a question to conda-build through its own Python.
    os::Command asking(const std::string& question, const Recipe& recipe,
                       const Path& folder) const {
        namespace fs = std::filesystem;
        Strings channels;
        for (const auto& channel : channels_) channels.push_back(channel.with_secrets());
        write_atomically(folder / "ask.py", embedded_files().at("templates/ask_conda_build.py"));
        write_atomically(folder / "question.json",
                         json::text_of({{"question", question},
                                        {"recipe", recipe.folder.string()},
                                        {"variants", write_job_file(recipe.job, folder)},
                                        {"channels", channels}}));
        const Path prefix = fs::canonical(setup_.program.path).parent_path().parent_path();
        os::Command command = base_command({}, folder);
        command.arguments = {(prefix / (os::is_windows ? "python.exe" : "bin/python")).string(),
                             "ask.py"};
        log::debug("asking conda-build to " + question + " " + recipe.folder.string());
        return command;
    }

    /// Throws Failure with conda-build's last words.
    Json ask(const std::string& question, const Recipe& recipe) const {
        const Path folder = setup_.private_folder / "conda-build";
        const auto result = os::run_captured(asking(question, recipe, folder));
        if (result.status != 0) throw Failure(std::string(trim(result.errors)));
        return answer_in(folder);
    }

    Solve solve(const Recipe& recipe) {
        if (early_solve_ && early_solve_->process.succeeds())
            return read_solve(answer_in(early_solve_->folder));
        early_solve_.reset();
        if (os::interrupt()) throw Failure("the solve was interrupted");
        return read_solve(ask("solve", recipe));
    }

    /// conda-build takes secrets out of the addresses that it records in a package.
    os::Command base_command(Strings arguments, const Path& temp) const {
        arguments.insert(arguments.begin(), setup_.program.path.string());
        arguments.insert(arguments.end(), {"--no-anaconda-upload", "--override-channels"});
        for (const auto& channel : channels_)
            arguments.push_back("--channel=" + channel.with_secrets());
        os::Command command{.arguments = std::move(arguments),
                            .folder = temp,
                            .environment = {{"PYTHONUNBUFFERED", "1"}}};
        if (!cuda_.empty()) command.environment["CONDA_OVERRIDE_CUDA"] = cuda_;
        return command;
    }

    const Setup setup_;
    const std::vector<Url> channels_;
    const std::string platform_, cuda_;
    bool has_downstream_tests_ = false, render_reads_source_ = false;
    std::optional<EarlySolve> early_solve_;
    Solve solve_at_start_;
};

} // namespace

std::unique_ptr<Engine> open_conda_build(const Setup& setup, const plan::Job& job) {
    for (const auto& [folder, option] :
         {std::pair(setup.folder, "--build-root"), std::pair(setup.temp, "--temp-dir")})
        if (has_item(folder, Path("t")))
            throw InputError({folder.string()},
                             "conda takes what follows a folder named 't' for a token, and then "
                             "finds no package here",
                             std::string("choose another place with ") + option);
    return std::make_unique<CondaBuild>(setup, job);
}

} // namespace megabuild::engine
