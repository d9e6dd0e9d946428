#include "run/whole_job.hpp"

#include "base/embedded.hpp"
#include "base/hash.hpp"
#include "ci/job_file.hpp"
#include "os/machine.hpp"
#include "place/variables.hpp"
#include "run/json.hpp"
#include "run/package_tests.hpp"
#include "run/rattler.hpp"
#include "run/sources.hpp"

namespace megabuild::run {
namespace {

class WholeJob {
public:
    WholeJob(const plan::ForgeSettings& settings, plan::Job job, Context& context, Path program,
             bool tests_apart)
        : job_(std::move(job)), context_(context), workspace_(context.workspace),
          program_(std::move(program)), recipe_(workspace_.feedstock / settings.recipe_dir),
          uses_rattler_(settings.format() == recipe::Format::recipe_yaml),
          tests_apart_(tests_apart), key_(workspace_.project + "/" + job_.name + "/" +
                                          sha256(ci::job_file_text(job_)).substr(0, 12)) {}

    std::string reason() {
        const auto record = context_.journal.jobs.find(key_);
        if (context_.settings.rebuild) return "--rebuild";
        if (record == context_.journal.jobs.end()) return "not built yet with these variants";
        if (auto changed = difference(record->second.inputs, inputs()); !changed.empty())
            return changed;
        const auto is_there = [&](const std::string& package) {
            return tests_apart_ ? context_.channel.find(package).has_value()
                                : context_.channel.is_published(package);
        };
        return std::ranges::all_of(record->second.packages, is_there)
                   ? ""
                   : "a package is gone or damaged";
    }

    /// The engine would take a staging tree or a package from an earlier build for current, so all
    /// but its downloads go.
    std::vector<Path> scratch() const {
        return {rattler::build_folder(folder()),
                rattler::tree_cache(folder()),
                folder() / job_.target.platform,
                folder() / "noarch",
                folder() / "broken",
                folder() / "test",
                temp()};
    }

    os::Command prepare() {
        withdraw_earlier_build();
        inputs_at_start_ = inputs();
        os::Command command = uses_rattler_ ? rattler_build() : conda_build();
        command.environment["CPU_COUNT"] = std::to_string(context_.settings.jobs);
        if (tests_apart_)
            command.arguments.emplace_back(uses_rattler_ ? "--test=skip" : "--no-test");
        return command;
    }

    const Strings& packages() const { return context_.journal.jobs.at(key_).packages; }

    os::Command test(const Path& package, const Path& siblings, const Path& scratch) const {
        rattler::Engine engine{
            .program = program_, .channels = channels(), .cuda = job_.cuda_version()};
        engine.channels.insert(engine.channels.begin(), siblings.string());
        if (uses_rattler_) return engine.test(package, scratch);
        return conda_command({"--test", package.string(), "--croot", (scratch / "b").string()},
                             scratch, engine.channels);
    }

    void conclude(Stage& stage, bool succeeded) {
        stage.measured.compiles = stage.measured.cache_hits + stage.measured.cache_misses;
        if (!succeeded) return;
        JobRecord record{.inputs = inputs() == inputs_at_start_ ? inputs_at_start_
                                                                : edited_while_building()};
        for (const auto& platform : {job_.target.platform, std::string("noarch")}) {
            const Json index = read_object(folder() / platform / "repodata.json");
            for (const char* section : {"packages", "packages.conda"})
                for (const Json entries = index.value(section, Json::object());
                     const auto& [file, entry] : entries.items()) {
                    const std::string package = record.packages.emplace_back(platform + "/" + file);
                    context_.channel.accept(
                        package, folder(),
                        {.project = workspace_.project,
                         .job = job_.name,
                         .stage = stage.name,
                         .release = release_of(entry.at("version"), entry.at("build_number"))});
                }
        }
        if (record.packages.empty())
            throw Failure("the engine reported success, but made no package");
        for (const auto& package : record.packages)
            if (!tests_apart_) context_.channel.publish(package);
        context_.journal.jobs[key_] = record;
        context_.journal.save();
    }

private:
    Path folder() const { return workspace_.root / "job"; }
    Path temp() const { return workspace_.temp() / "compile"; }

    Fingerprint inputs() {
        Json sources = Json::array();
        for (const auto& output : job_.outputs)
            for (const auto& source : output.sources)
                if (!has_item(sources, Json(source))) sources.push_back(source);
        return {{"the recipe",
                 digest(context_.digests.of_source(recipe_, false, workspace_.own_folders()))},
                {"the source", digest(source_manifest(sources, recipe_, context_))},
                {"the list of channels", join(context_.settings.channels, " ")}};
    }

    /// Packages of an earlier version or build number stay.
    void withdraw_earlier_build() {
        const auto earlier = context_.journal.jobs.extract(key_);
        if (earlier.empty()) return;
        context_.journal.save();
        for (const auto& package : earlier.mapped().packages) {
            const auto record = context_.journal.packages.find(package);
            const auto is_replacement = [&](const recipe::Output& output) {
                return release_of(output.version, output.build_number) == record->second.release;
            };
            if (record != context_.journal.packages.end() &&
                std::ranges::any_of(job_.outputs, is_replacement))
                context_.channel.withdraw(package);
        }
    }

    Path write_compiler_hook() const {
        os::Command launcher{{"env"}};
        for (const auto& [name, value] : context_.compiler_cache.client_environment())
            launcher.arguments.push_back(name + "=" + value);
        launcher.arguments.push_back(context_.compiler_cache.launcher().string());
        const Path hook = workspace_.current() / "wrap_compilers.sh";
        write_atomically(hook, place::variables_text(place::temp_variables(temp()), "sh") +
                                   "megabuild_launcher=" + os::Command{{launcher.text()}}.text() +
                                   "\n" +
                                   std::string(embedded_files().at("templates/wrap_compilers.sh")));
        return hook;
    }

    Path write_job_file(const plan::Job& job) const {
        const Path file = workspace_.current() / "job.yaml";
        write_atomically(file, ci::job_file_text(job));
        return file;
    }

    /// The user's channels, then the job's.
    Strings channels() const {
        Strings all = context_.settings.channels;
        const auto sources = job_.variants.find("channel_sources");
        for (const auto& channel :
             split(sources == job_.variants.end() ? "conda-forge" : sources->second.front(), ','))
            all.emplace_back(trim(channel));
        return all;
    }

    os::Command rattler_build() const {
        plan::Job job = job_;
        rattler::Engine engine{
            .program = program_, .platform = job.target.platform, .cuda = job.cuda_version()};
        // It refuses channels both here and on its command line.
        if (job.variants.contains("channel_sources"))
            std::ranges::fill(job.variants["channel_sources"], join(channels(), ","));
        else
            engine.channels = channels();
        os::Command command = engine.build_and_test(recipe_, write_job_file(job), folder(), temp());
        // cmd has no hook like bash's, so these builds go without the compiler cache.
        if (os::is_windows) return command;

        // Of our variables only PATH reaches its scripts, and it looks for bash there.
        const Path shim = workspace_.current() / "bin" / "bash";
        const os::Command bash{{"env", "BASH_ENV=" + write_compiler_hook().string(),
                                required_program("bash").string()}};
        put_first_on_path(command, shim,
                          "#!/bin/sh\nPATH=${PATH#" + shim.parent_path().string() + ":} exec " +
                              bash.text() + " \"$@\"\n");
        return command;
    }

    os::Command conda_build() const {
        // It exports every variant key to its scripts, and hashes only those that the recipe uses.
        plan::Job job = job_;
        if (os::is_windows) {
            for (const auto& [name, value] : context_.compiler_cache.client_environment())
                job.variants[name] = {value};
            for (const std::string language : {"C", "CXX", "CUDA"})
                job.variants["CMAKE_" + language + "_COMPILER_LAUNCHER"] = {
                    context_.compiler_cache.launcher().generic_string()};
        } else {
            job.variants["BASH_ENV"] = {write_compiler_hook().string()};
        }
        return conda_command({recipe_.string(), "--variant-config-files",
                              write_job_file(job).string(), "--croot",
                              rattler::build_folder(folder()).string(), "--cache-dir",
                              (folder() / "src_cache").string(), "--output-folder",
                              folder().string(), "--no-build-id", "--suppress-variables"},
                             temp(), channels());
    }

    os::Command conda_command(Strings arguments, const Path& temp, const Strings& channels) const {
        arguments.insert(arguments.begin(), program_.string());
        arguments.insert(arguments.end(), {"--no-anaconda-upload", "--override-channels"});
        for (const auto& channel : channels) arguments.push_back("--channel=" + channel);
        os::Command command{.arguments = std::move(arguments),
                            .folder = temp,
                            .environment = {{"PYTHONUNBUFFERED", "1"}}};
        if (const auto cuda = job_.cuda_version(); !cuda.empty())
            command.environment["CONDA_OVERRIDE_CUDA"] = cuda;
        return command;
    }

    const plan::Job job_;
    Context& context_;
    const Workspace& workspace_;
    const Path program_, recipe_;
    const bool uses_rattler_, tests_apart_;
    const std::string key_;
    Fingerprint inputs_at_start_;
};

} // namespace

void plan_whole_job(Stages& stages, const plan::ForgeSettings& settings, const plan::Job& planned,
                    Context& context, const Path& engine_program, bool tests_apart) {
    const auto job =
        std::make_shared<WholeJob>(settings, planned, context, engine_program, tests_apart);
    add_stage(stages,
              {.job = planned.name,
               .kind = "job",
               .name = "build",
               .reason = job->reason(),
               .prepare = [job](Stage&) { return job->prepare(); },
               .conclude = [job](Stage& stage, bool succeeded) { job->conclude(stage, succeeded); },
               .scratch = job->scratch()});
    const auto test = [job](const Path& package, const Path& siblings, const Path& scratch) {
        return job->test(package, siblings, scratch);
    };
    if (tests_apart && stages.back().succeeded())
        plan_package_tests(stages, planned.name, job->packages(), test, context);
}

} // namespace megabuild::run
