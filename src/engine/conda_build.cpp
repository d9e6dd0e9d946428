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

Solve read_solve(const Json& answer) {
    Solve solved;
    for (const auto& package : answer)
        solved[package.at("environment")][package.at("name")] = {
            package.at("version"), package.at("build"), package.at("sha256")};
    return solved;
}

/// Gives the file. The pinning's channels stay as they are, but for their secrets.
std::string write_job_file(const plan::Job& job, const Path& file) {
    write_atomically(file, ci::job_file_text(with_channels(job, channels_for({}, job))));
    return file.string();
}

Path solve_at_start(const BuildRequest& request) {
    return request.temp / "conda-build" / "solve.json";
}

/// With no `arguments`, it is about the build that follows it.
Json question_of(const std::string& kind, const Strings& arguments, const Path& answer) {
    return {{"kind", kind}, {"arguments", arguments}, {"answer", answer.string()}};
}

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
        return {asked.size(), read_solve(ask("solve", recipe))};
    }

    os::Command build(const BuildRequest& request) override {
        stock_channel(setup_.folder, platform_, {});
        // It exports every variant key to its scripts, and hashes only those that the recipe uses.
        plan::Job job = request.recipe.job;
        if (request.launcher && os::is_windows) {
            for (const auto& [name, value] : cmake_launcher_variables(*request.launcher))
                job.variants[name] = {value};
        } else if (request.launcher) {
            job.variants["BASH_ENV"] = {
                write_compiler_hook(*request.launcher, request.temp).string()};
        }
        Strings arguments = arguments_for(request.recipe.folder, job, request.temp / "job.yaml");
        arguments.insert(arguments.end(),
                         {"--croot", build_folder(setup_.folder).string(), "--cache-dir",
                          (setup_.folder / "src_cache").string(), "--output-folder",
                          setup_.folder.string(), "--suppress-variables"});
        // Only a build runs the tests of downstream packages.
        if (!request.is_tested || !has_downstream_tests_) arguments.emplace_back("--no-test");
        if (!setup_.extra_meta.empty()) arguments.emplace_back("--extra-meta");
        std::ranges::copy(setup_.extra_meta, std::back_inserter(arguments));
        // Before the build, so that a dependency which appears during it counts as new.
        const Json solve = question_of("solve", {}, solve_at_start(request));
        os::Command command =
            driver(request.temp / "conda-build", Json::array({solve}), arguments, request.temp);
        command.environment["CPU_COUNT"] = std::to_string(request.jobs);
        return command;
    }

    Built collect(const BuildRequest& request) override {
        Built built{indexed_packages(setup_.folder, platform_),
                    {.solve = read_solve(Json::parse(read_bytes(solve_at_start(request))))}};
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
        return driver(temp / "conda-build", Json::array(), with_common(arguments, channels_), temp);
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

    /// conda-build takes secrets out of the addresses that it records in a package.
    static Strings with_common(Strings arguments, const std::vector<Url>& channels) {
        arguments.insert(arguments.end(), {"--no-anaconda-upload", "--override-channels"});
        for (const auto& channel : channels)
            arguments.push_back("--channel=" + channel.with_secrets());
        return arguments;
    }

    Strings arguments_for(const Path& recipe, const plan::Job& job, const Path& job_file) const {
        return with_common({recipe.string(), "--variant-config-files",
                            write_job_file(job, job_file), "--no-build-id"},
                           channels_for(setup_.channels, job));
    }

    /// conda-build's own Python answers `questions`, and then runs conda-build with `arguments`.
    os::Command driver(const Path& script_folder, const Json& questions, Strings arguments,
                       const Path& working_folder) const {
        write_atomically(script_folder / "__main__.py",
                         embedded_files().at("templates/drive_conda_build.py"));
        write_atomically(script_folder / "questions.json", json::text_of(questions));
        const Path prefix =
            std::filesystem::canonical(setup_.program.path).parent_path().parent_path();
        const Path python = prefix / (os::is_windows ? "python.exe" : "bin/python");
        arguments.insert(arguments.begin(), {python.string(), script_folder.string()});
        os::Command command{.arguments = std::move(arguments),
                            .folder = working_folder,
                            .environment = {{"PYTHONUNBUFFERED", "1"}}};
        // Some of conda-build's choices, and the order of outputs, follow that of a Python set.
        if (!os::environment_variables().contains("PYTHONHASHSEED"))
            command.environment["PYTHONHASHSEED"] = command.environment["MEGABUILD_SEED"] = "0";
        if (!cuda_.empty()) command.environment["CONDA_OVERRIDE_CUDA"] = cuda_;
        return command;
    }

    /// The later jobs get their answers from the same process, unless they have another CUDA,
    /// which conda-build's memory of its solves overlooks. Throws Failure with its last words.
    Json ask(const std::string& kind, const Recipe& recipe) const {
        const Path folder = setup_.private_folder / "questions";
        const std::string text = read_bytes(recipe.folder / "meta.yaml");
        const auto answer_for = [&](const plan::Job& job) {
            return folder / sha1(kind + "\n" + job.name + "\n" + text);
        };
        const Path answer = answer_for(recipe.job);
        if (!std::filesystem::exists(answer)) {
            Json questions = Json::array();
            const auto add = [&](const plan::Job& job) {
                const Path job_file = answer_for(job).concat(".yaml");
                questions.push_back(question_of(kind, arguments_for(recipe.folder, job, job_file),
                                                answer_for(job)));
            };
            add(recipe.job);
            for (const plan::Job* job : recipe.later_jobs)
                if (job->cuda_version() == cuda_) add(*job);
            log::debug("asking conda-build to " + kind + " " + counted(questions.size(), "job"));
            const auto result = os::run_captured(driver(folder, questions, {}, folder));
            // A later job's failure comes again in its own turn.
            if (!std::filesystem::exists(answer)) throw Failure(std::string(trim(result.errors)));
        }
        return Json::parse(read_bytes(answer));
    }

    const Setup setup_;
    const std::vector<Url> channels_;
    const std::string platform_, cuda_;
    bool has_downstream_tests_ = false;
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
