#include "base/colour.hpp"
#include "base/error.hpp"
#include "base/log.hpp"
#include "cli/commands.hpp"
#include "cli/completion.hpp"
#include "cli/examples.hpp"
#include "cli/version.hpp"
#include "graph/phases.hpp"
#include "os/machine.hpp"
#include "os/output_width.hpp"
#include "place/variables.hpp"

#include <CLI/CLI.hpp>

#include <iostream>

namespace megabuild::cli {
namespace {

class CommandLine {
public:
    CommandLine() {
        app_.set_version_flag("--version", version_text);
        app_.require_subcommand(0, 1);
        add_init_and_compare();
        add_matrix();
        add_generate();
        add_rerender();
        add_build();
        add_shell();
        app_.add_subcommand("schema", "Print the spec's JSON Schema, for editors")
            ->callback([this] { action_ = print_schema; });
        add_place();
        add_clean();
        add_diagnose();
        add_lint();
        add_completion();
        app_.get_formatter()->enable_footer_formatting(false);
        app_.footer(examples_for(""));
        for (auto* command : app_.get_subcommands([](CLI::App*) { return true; }))
            command->footer(examples_for(command->get_name()));
        add_ci();
    }

    int run(int argc, char** argv) {
        try {
            char** const words = app_.ensure_utf8(argv);
            if (argc > 1 && words[1] == completion_request)
                return print_completions(grammar(), {words + 2, words + argc});
            app_.parse(take_shell_command(argc, words), words);
        } catch (const CLI::Success& request) {
            return app_.exit(request);
        } catch (const CLI::ExtrasError&) {
            throw unknown_argument();
        } catch (const CLI::ParseError& error) {
            throw InputError({}, error.what(), "see 'megabuild COMMAND --help'");
        }
        if (action_) return action_();
        std::cerr << app_.help();
        return bad_input;
    }

private:
    /// The parser would take the first word after `shell --` for a stage. Gives how many are left.
    int take_shell_command(int count, char** words) {
        const Strings all(words, words + count);
        const auto dashes = std::ranges::find(all, "--");
        if (count < 2 || all[1] != "shell" || dashes == all.end()) return count;
        shell_.command.assign(dashes + 1, all.end());
        return static_cast<int>(dashes - all.begin());
    }

    template <class Options>
    CLI::App& add_command(const std::string& name, const std::string& purpose, Options& options,
                          int (*action)(const Options&)) {
        auto& command = *app_.add_subcommand(name, purpose);
        command.add_option("DIR,--feedstock_directory,--feedstock-directory", options.folder,
                           "The feedstock (default: this folder)");
        command.add_flag("--json", options.json, "Print the result as JSON");
        command.add_flag_callback(
            "-v,--verbose", [] { log::set_verbose(true); }, "Print more detail");
        command.callback(
            [this, &options, action] { action_ = [&options, action] { return action(options); }; });
        return command;
    }

    static void add_pinning(CLI::App& command, project::Options& options) {
        command
            .add_option("-e,--exclusive-config-file", options.pinning,
                        "A pinning file, in place of conda-forge's")
            ->type_name("FILE");
        command.add_flag("--no-check-uptodate", options.no_check_uptodate,
                         "Use the cached pinning as it is");
    }

    static void add_only(CLI::App& command, Strings& only) {
        command.add_option("--only", only, "Keep these values of an axis; may be repeated")
            ->type_name("KEY=A,B")
            ->allow_extra_args(false);
    }

    static void add_writing(CLI::App& command, GenerateOptions& options) {
        command.add_flag("--check", options.check,
                         "Write nothing; show what would change, and exit 1 if anything would");
        command.add_flag("--force", options.force, "Replace generated files that were edited");
    }

    static void add_machine(CLI::App& command, place::Options& options) {
        const auto add = [&](const char* flag, auto& value, const char* type, const char* purpose) {
            command.add_option(flag, value, purpose)->type_name(type)->allow_extra_args(false);
        };
        add("--output-dir", options.output_dir, "DIR", "The channel to fill (default: DIR/output)");
        add("--build-root", options.build_root, "DIR",
            "Where to compile (default: CONDA_BLD_PATH, or where it fits)");
        add("--cache-dir", options.cache_dir, "DIR", "sccache's folder (default: where it fits)");
        add("--temp-dir", options.temp_dir, "DIR",
            "Where temporary files go (default: in the build root)");
        add("--candidate", options.candidates, "DIR",
            "Choose among these folders, not all volumes; may be repeated");
        add("--need", options.need, "SIZE",
            "The disk that the build needs in all (default: resources.disk)");
        add("--memory", options.memory, "SIZE",
            "The memory that the build may use (default: what is available)");
        command
            .add_option("-j,--jobs", options.jobs,
                        "Compiles and tests at one time (default: by cores and memory)")
            ->check(CLI::Range(1, 4096));
    }

    void add_init_and_compare() {
        add_pinning(add_command("init", "Write a first spec from the project or the recipe in DIR",
                                init_, initialise),
                    init_);
        auto& command = add_command(
            "compare", "Show how the spec's packages differ from a hand-written recipe's", compare_,
            compare);
        command
            .add_option("--with", compare_.old_folder,
                        "The feedstock that has the recipe (default: DIR)")
            ->type_name("DIR");
        add_pinning(command, compare_);
    }

    void add_matrix() {
        auto& command = add_command("matrix", "Show the jobs and their packages", matrix_, matrix);
        command
            .add_option("--explain", matrix_.explain,
                        "Say where a key's values come from and why it splits jobs")
            ->type_name("KEY");
        command.add_flag("--wide", matrix_.wide, "Show every column whole, however wide");
        add_only(command, matrix_.only);
        add_pinning(command, matrix_);
    }

    void add_generate() {
        CLI::App& command =
            add_command("generate", "Write recipe/ from megabuild.yaml", generate_, generate);
        add_writing(command, generate_);
        add_pinning(command, generate_);
    }

    void add_rerender() {
        auto& command = add_command(
            "rerender", "Generate, then write .ci_support/ and the CI files", rerender_, rerender);
        add_writing(command, rerender_);
        command.add_flag("--diff", rerender_.diff, "Also show each changed line of each file");
        add_pinning(command, rerender_);
        command.add_flag("--adopt", rerender_.adopt,
                         "Replace conda-smithy's CI files, now and from now on");
        command
            .add_option("--tool-source", rerender_.tool_source,
                        "Where CI jobs get megabuild; it is remembered")
            ->type_name("CHANNEL|git+URL@REVISION");
        command.add_flag("--no-ci", rerender_.no_ci,
                         "Leave the providers' files and the README as they are");
        command
            .add_option("-c,--commit", rerender_.commit,
                        "Commit the changes; 'edit' opens the message first")
            ->expected(0, 1)
            ->default_str("edit")
            ->check(CLI::IsMember({"auto", "edit"}));
    }

    static void add_jobs_and_folders(CLI::App& command, run::Options& options) {
        add_only(command, options.only);
        command
            .add_option("--job", options.job_names, "Keep the job of this name; may be repeated")
            ->type_name("NAME")
            ->allow_extra_args(false);
        add_machine(command, options);
        command
            .add_option("-c,--channel", options.channels,
                        "Take dependencies from here first; may be repeated")
            ->type_name("CHANNEL")
            ->allow_extra_args(false);
    }

    void add_build() {
        auto& command = add_command("build", "Build and test what this machine can, into a channel",
                                    build_, build);
        add_jobs_and_folders(command, build_);
        command.add_flag("--dry-run", build_.dry_run, "Say what would run and why");
        command.add_flag("--no-refresh", build_.no_refresh,
                         "Do not look for newer dependencies of finished stages");
        command.add_flag("--rebuild", build_.rebuild,
                         "Run finished stages too; the compiler cache still serves");
        command.add_flag("--no-suite", build_.no_slow_tests, "Leave out the long test suite");
        command
            .add_option("--lanes", build_.lanes,
                        "Build for at most this many Pythons at once (default: as many as fit)")
            ->type_name("N")
            ->check(CLI::PositiveNumber);
        add_pinning(command, build_);
        add_relay(command);
    }

    void add_relay(CLI::App& command) {
        const auto add = [&](const char* flag, std::string& value, const char* type,
                             const char* purpose) {
            return command.add_option(flag, value, purpose)->type_name(type);
        };
        add("--job-file", build_.job_file, "FILE", "Build a job as its file in .ci_support/ has it")
            ->excludes("--job", "--exclusive-config-file");
        add("--cache", build_.cache, "STORE",
            "local, s3://..., azure://..., redis://..., own, or an sccache .toml");
        add("--time-budget", build_.time_budget, "TIME",
            "Stop after this long, as in 5h30m, and exit 75");
        add("--stage", build_.stage, "STAGE", "Run only these stages")
            ->check(CLI::IsMember(graph::stage_choices));
        add("--take-over", build_.take_over, "DIR", "Go on from what other builds handed over");
        add("--hand-over", build_.hand_over, "DIR", "Write what another machine needs to go on");
        command
            .add_option("--extra-meta", build_.extra_meta,
                        "Record this in the packages that are built; may be repeated")
            ->type_name("KEY=VALUE")
            ->allow_extra_args(false)
            ->check([](const std::string& fact) {
                const auto equals = fact.find('=');
                return equals == 0 || equals == std::string::npos || fact.starts_with('-')
                           ? "expected KEY=VALUE"
                           : "";
            });
        command.add_flag("--no-test", build_.no_test,
                         "Put the packages in the channel without their tests");
    }

    void add_shell() {
        auto& command = *app_.add_subcommand(
            "shell", "Open a shell in a stage, or run there the command that follows --");
        command.add_option("STAGE", shell_.stage_name,
                           "As a build names it (default: the one that failed last)");
        command
            .add_option("--save-patch", shell_.patch_name,
                        "Save the edits made there as a patch, and list it in the spec")
            ->type_name("NAME");
        command
            .add_option("--feedstock-directory", shell_.folder,
                        "The feedstock (default: this folder)")
            ->type_name("DIR");
        command.add_flag_callback(
            "-v,--verbose", [] { log::set_verbose(true); }, "Print more detail");
        add_jobs_and_folders(command, shell_);
        add_pinning(command, shell_);
        command.add_option("--job-file", shell_.job_file, "The job's file, if the build had one")
            ->type_name("FILE")
            ->excludes("--job", "--exclusive-config-file");
        command.callback([this] { action_ = [this] { return shell(shell_); }; });
    }

    void add_diagnose() {
        auto& command = *app_.add_subcommand("diagnose", "Name the cause of a failed build");
        command.add_option("LOG", diagnose_.log, "The build's log; - is standard input")
            ->required();
        command.add_option("DIR", diagnose_.folder,
                           "The feedstock, for its own rules (default: this folder)");
        command.add_flag("--json", diagnose_.json, "Print the result as JSON");
        command.callback([this] { action_ = [this] { return diagnose(diagnose_); }; });
    }

    void add_place() {
        auto& command = add_command("place", "Show where a build's folders would go, and why",
                                    place_, place_folders);
        add_machine(command, place_);
        command
            .add_option("--format", place_.format,
                        "Make the folders, and print variables for this shell or service")
            ->check(CLI::IsMember(place::variable_formats))
            ->excludes("--json");
    }

    void add_clean() {
        auto& command =
            add_command("clean", "Remove the build folders that megabuild made", clean_, clean);
        command.add_option("--build-root", clean_.build_root, "Look here too")->type_name("DIR");
        command.add_flag("--all", clean_.all,
                         "Remove its caches too, and forget what it learnt; never the packages");
        command.add_flag("--dry-run", clean_.dry_run, "Say what would be removed");
    }

    void add_lint() {
        auto& command = add_command("lint", "Find mistakes before a build does", lint_, lint);
        command.add_option("--ignore", lint_.ignored, "Leave out the findings of these codes")
            ->type_name("CODE,...")
            ->delimiter(',')
            ->allow_extra_args(false);
        command.add_flag("--strict", lint_.strict, "Exit 1 for warnings too");
        command.add_flag("--fix", lint_.fix, "Edit the files where the mend is certain");
        command.add_flag("--conda-forge,!--no-conda-forge", lint_.conda_forge,
                         "Apply conda-forge's house rules, or not, whoever owns the feedstock");
        add_pinning(command, lint_);
    }

    void add_completion() {
        auto& command = *app_.add_subcommand(
            "completion", "Print the script that lets a shell complete megabuild's commands");
        command.add_option("SHELL", completed_shell_)
            ->required()
            ->check(CLI::IsMember({"bash", "zsh", "fish"}));
        command.callback(
            [this] { action_ = [this] { return print_completion_script(completed_shell_); }; });
    }

    /// The commands that the help shows, with their flags.
    Grammar grammar() const {
        Grammar commands;
        const auto add = [&](const std::string& name, const CLI::App& command) {
            for (const auto* option : command.get_options()) {
                Parameter& parameter = commands[name].emplace_back(
                    Parameter{.takes_value = option->get_items_expected_max() > 0,
                              .type = option->get_type_name()});
                for (const auto& flag : option->get_lnames())
                    parameter.flags.push_back("--" + flag);
                for (const auto& flag : option->get_snames()) parameter.flags.push_back("-" + flag);
            }
        };
        add("", app_);
        for (const auto* command :
             app_.get_subcommands([](const CLI::App* each) { return !each->get_group().empty(); }))
            add(command->get_name(), *command);
        return commands;
    }

    /// Only the generated scripts call it, so the help leaves it out.
    void add_ci() {
        auto& command = *app_.add_subcommand("ci", "Run one step of a generated CI job")->group("");
        command.add_option("STEP", ci_.step)
            ->required()
            ->check(CLI::IsMember({"place", "run", "upload", "local"}));
        command.add_option("FLAGS", ci_.build_flags, "After '--', further flags for a local build");
        command.callback([this] { action_ = [this] { return ci_job_step(ci_); }; });
    }

    InputError unknown_argument() const {
        const std::string word = app_.remaining(true).front();
        Strings known;
        if (app_.get_subcommands().empty()) {
            for (const auto* command : app_.get_subcommands([](const CLI::App*) { return true; }))
                known.push_back(command->get_name());
            return {{}, "unknown command '" + word + "'", suggest(word, known)};
        }
        for (const auto* option : app_.get_subcommands().front()->get_options())
            for (const auto& name : option->get_lnames()) known.push_back("--" + name);
        return {{},
                "unexpected argument '" + word + "'",
                suggest(word.substr(0, word.find('=')), known)};
    }

    CLI::App app_{
        "Builds a large C++ core once, and its bindings for each Python, as conda packages.",
        "megabuild"};
    std::function<int()> action_;
    FeedstockOptions init_;
    CompareOptions compare_;
    MatrixOptions matrix_;
    GenerateOptions generate_;
    RerenderOptions rerender_;
    BuildOptions build_;
    ShellOptions shell_;
    PlaceOptions place_;
    CleanOptions clean_;
    DiagnoseOptions diagnose_;
    LintOptions lint_;
    CiOptions ci_;
    std::string completed_shell_;
};

} // namespace
} // namespace megabuild::cli

int main(int argc, char** argv) {
    using namespace megabuild;
    os::prepare_streams();
    if (os::output_width()) allow_colour(Stream::results);
    if (os::terminal_width()) allow_colour(Stream::messages);
    log::debug(cli::version_text);
    try {
        return cli::CommandLine().run(argc, argv);
    } catch (const InputError& error) {
        log::error(error.report());
        return cli::bad_input;
    } catch (const std::exception& error) {
        log::error(std::string("error: ") + error.what());
        return cli::failed;
    }
}
