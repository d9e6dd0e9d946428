#include "engine/rattler.hpp"

#include "base/log.hpp"
#include "ci/job_file.hpp"
#include "engine/channels.hpp"
#include "engine/index_cache.hpp"
#include "engine/probes.hpp"
#include "engine/rattler_credentials.hpp"
#include "engine/rattler_output.hpp"
#include "engine/shell_hooks.hpp"
#include "engine/test_cache.hpp"
#include "os/background.hpp"
#include "os/folders.hpp"
#include "os/machine.hpp"
#include "variant/version.hpp"

namespace megabuild::engine {
namespace {

/// The engine's closing error message, without the progress before it.
std::string closing_error(const std::string& output) {
    const auto start = output.find("Error:");
    return std::string(
        trim(std::string_view(output).substr(start == std::string::npos ? 0 : start)));
}

/// The line that the engine's message points at in `recipe.yaml`, or 0.
int line_in_recipe(const std::string& message) {
    const std::string marker = "recipe.yaml:";
    const auto at = message.find(marker);
    if (at == std::string::npos) return 0;
    const std::string number = split(message.substr(at + marker.size(), 12), ':')[0];
    return static_cast<int>(parse_integer(number).value_or(0));
}

/// Before 0.64, an output that inherits a staging output gets the build number 0 in place of the
/// top level's. Gives the number to force on all outputs, if that is what went wrong.
std::optional<long long> lost_build_number(const std::vector<Output>& rendered,
                                           const plan::Job& job) {
    for (const auto& planned : job.outputs) {
        const auto has_lost_it = [&](const Output& output) {
            return output.name == planned.name && !output.tree.empty() && output.build_number == 0;
        };
        if (planned.build_number == 0 || std::ranges::none_of(rendered, has_lost_it)) continue;
        const auto wants_it = [&](const recipe::Output& other) {
            return other.staging || other.build_number == planned.build_number;
        };
        if (std::ranges::all_of(job.outputs, wants_it)) return planned.build_number;
        throw Refusal("this rattler-build would give " + planned.name +
                          " the build number 0, and later ones " +
                          std::to_string(planned.build_number) +
                          "; set 'number' in that output, or use rattler-build 0.64 or later",
                      planned.position.line);
    }
    return std::nullopt;
}

/// A solve that started before it was asked for.
struct EarlySolve {
    EarlySolve(Probes expected, const os::Command& command)
        : probes(std::move(expected)), process(command) {}

    Probes probes;
    os::Background process;
};

class Rattler final : public Engine {
public:
    Rattler(Setup setup, const plan::Job& job)
        : setup_(std::move(setup)), channels_(channels_for(setup_.channels, job)),
          platform_(job.target.platform), cuda_(job.cuda_version()),
          variants_name_channels_(job.variants.contains(channels_key)) {}

    std::vector<Output> render(const Recipe& recipe) override {
        const Path& folder = setup_.private_folder;
        os::Command command = build_command(recipe, folder / "rendered", folder);
        command.arguments.emplace_back("--render-only");
        log::debug(command.text());
        const auto answer = os::run_captured(command);
        if (answer.status != 0)
            throw Refusal("rattler-build refuses this:\n" + closing_error(answer.errors),
                          line_in_recipe(answer.errors));
        const std::vector<Output> outputs = read_rendering(answer.output);
        if (build_number_ || variant::compare_versions(setup_.program.version, "0.64") >= 0)
            return outputs;
        build_number_ = lost_build_number(outputs, recipe.job);
        return build_number_ ? render(recipe) : outputs;
    }

    std::vector<std::optional<Solve>> solve_again(const Recipe&,
                                                  const std::vector<Environments>& asked,
                                                  const Path& channel) override {
        const Probes probes(asked);
        if (early_ && early_->probes.include(probes) && early_->process.succeeds())
            return Probes::answers(asked, read_solves(early_->process.output()));
        expect_no_questions();
        // One solve that fails takes the others with it, so each is then tried alone.
        std::string error;
        auto solves = solve(probes, channel, error);
        if (solves.empty() && probes.size() > 1)
            for (const auto& one : probes.one_by_one()) solves.merge(solve(one, channel, error));
        const auto answers = Probes::answers(asked, solves);
        if (std::ranges::none_of(answers, [](const auto& answer) { return answer.has_value(); }))
            throw Failure(error);
        return answers;
    }

    void expect_questions(const std::vector<Environments>& likely,
                          const std::function<Path()>& channel) override {
        if (!holds_indexes()) return;
        const Probes probes(likely);
        early_.emplace(probes, solve_command(probes, channel(), setup_.private_folder / "early"));
    }

    void expect_no_questions() override { early_.reset(); }

    os::Command build(const BuildRequest& request) override {
        stock_channel(request.real_folder, platform_, request.siblings);
        os::Command command = build_command(request.recipe, setup_.folder, request.temp);
        // --keep-build leaves the folder for us to measure and remove.
        command.arguments.insert(command.arguments.end(),
                                 {"--up-to=" + request.output->name, "--skip-existing=local",
                                  "--no-build-id", "--test=skip", "--keep-build"});
        for (const auto& fact : setup_.extra_meta)
            command.arguments.push_back("--extra-meta=" + fact);
        command.environment["CPU_COUNT"] = std::to_string(request.jobs);
        share_indexes(command);
        // cmd has no hook like bash's, so those builds go without the compiler cache.
        if (request.launcher && !os::is_windows)
            run_bash_with_hook(command, write_compiler_hook(*request.launcher, request.temp));
        return command;
    }

    Built collect(const BuildRequest& request) override {
        for (auto& package : indexed_packages(request.real_folder, platform_))
            if (package.name == request.output->package)
                return {{package}, read_package_environments(package.file)};
        throw Failure("rattler-build reported success, but did not make " +
                      request.output->package);
    }

    os::Command test(const std::vector<Path>& packages, const Path& channel,
                     const Path& temp) override {
        os::Command command =
            base_command({"test", "--package-file", packages.at(0).string(), "--output-dir",
                          temp.string(), "--channel=" + channel.string()},
                         temp);
        add_channels(command, true);
        command.environment["CPU_COUNT"] = "1";
        share_indexes(command);
        return command;
    }

    std::jthread assist_test(const std::vector<Path>& packages, const Path& temp) override {
        if (os::is_windows || variant::compare_versions(setup_.program.version, "0.71") >= 0)
            return {};
        return std::jthread(lead_test_to_package_cache, packages.at(0), temp);
    }

    Strings clear_up_after_test(const Path& log, std::filesystem::file_time_type start) override {
        return drop_spoiled_packages(cache_folder() / "pkgs", log, start);
    }

    Strings inherited_variables() const override {
        return {"LD_RUN_PATH", "MACOSX_DEPLOYMENT_TARGET", "OSX_ARCH"};
    }

    Strings rendered_files() const override {
        return {"recipe.yaml", "variants.yaml", "conda_build_config.yaml"};
    }

    Path source_cache(Source::Kind kind) const override {
        const Path cache = setup_.folder / "src_cache";
        return kind == Source::Kind::git ? cache / "git" : cache;
    }

private:
    /// Its cache has one place for a name and build, whatever the platform. A cross build swaps
    /// such entries, which must not happen under another build.
    Path cache_folder() const {
        return platform_ == os::native_platform() ? setup_.package_cache
                                                  : setup_.package_cache / ("cross-" + platform_);
    }

    os::Command base_command(const Strings& arguments, const Path& temp) const {
        os::Command command{.arguments = {setup_.program.path.string()}, .folder = temp};
        std::ranges::copy(arguments, std::back_inserter(command.arguments));
        command.arguments.insert(command.arguments.end(),
                                 {"--log-style=plain", "--color=never", "--wrap-log-lines=false"});
        command.environment["TMPDIR"] = temp.string();
        // Its plain log style takes no notice of --color.
        command.environment["NO_COLOR"] = "1";
        if (!cuda_.empty()) command.environment["CONDA_OVERRIDE_CUDA"] = cuda_;
        if (platform_ != os::native_platform())
            command.environment["RATTLER_CACHE_DIR"] = cache_folder().string();
        add_credentials(command, channels_, setup_.private_folder);
        return command;
    }

    bool holds_indexes() const {
        return !setup_.index_cache.empty() && platform_ == os::native_platform();
    }

    /// For a command that solves.
    void share_indexes(os::Command& command) const {
        if (!holds_indexes()) return;
        hold_indexes(setup_.index_cache);
        command.environment["RATTLER_CACHE_DIR"] = setup_.index_cache.string();
    }

    void add_channels(os::Command& command, bool with_first) const {
        if (with_first && std::filesystem::exists(setup_.first_channel / "noarch/repodata.json") &&
            !setup_.first_channel.empty())
            command.arguments.push_back("--channel=" + setup_.first_channel.string());
        for (const auto& channel : channels_)
            command.arguments.push_back("--channel=" + channel.text());
    }

    os::Command build_command(const Recipe& recipe, const Path& output, const Path& temp) const {
        write_atomically(temp / "job.yaml",
                         ci::job_file_text(with_channels(recipe.job, channels_)));
        // The user's own settings may ask for another format, from 0.69 on.
        os::Command command =
            base_command({"build", "--recipe", recipe.folder.string(), "--variant-config",
                          (temp / "job.yaml").string(), "--target-platform", platform_,
                          "--output-dir", output.string(), "--package-format=conda"},
                         temp);
        if (build_number_)
            command.arguments.push_back("--build-num=" + std::to_string(*build_number_));
        // It refuses channels both in the variants and on its command line.
        if (!variants_name_channels_) add_channels(command, true);
        return command;
    }

    os::Command solve_command(const Probes& probes, const Path& channel, const Path& folder) const {
        write_atomically(folder / "recipe.yaml", probes.recipe_text());
        os::Command command =
            base_command({"build", "--recipe", folder.string(), "--target-platform", platform_,
                          "--output-dir", channel.string(), "--render-only", "--with-solve"},
                         folder);
        add_channels(command, !variants_name_channels_);
        share_indexes(command);
        log::debug(command.text());
        return command;
    }

    /// Gives no solve, and the engine's message in `error`, if any of the probes has none.
    std::map<std::string, Solve> solve(const Probes& probes, const Path& channel,
                                       std::string& error) const {
        const auto answer =
            os::run_captured(solve_command(probes, channel, setup_.private_folder / "probes"));
        if (answer.status == 0) return read_solves(answer.output);
        error = closing_error(answer.errors);
        return {};
    }

    const Setup setup_;
    const std::vector<Url> channels_;
    const std::string platform_;
    /// The CUDA version to solve for, whether or not this machine has a driver, or empty.
    const std::string cuda_;
    const bool variants_name_channels_;
    /// Forced on every output.
    std::optional<long long> build_number_;
    std::optional<EarlySolve> early_;
};

} // namespace

std::unique_ptr<Engine> open_rattler(const Setup& setup, const plan::Job& job) {
    return std::make_unique<Rattler>(setup, job);
}

} // namespace megabuild::engine
