#pragma once

#include "base/error.hpp"
#include "base/url.hpp"
#include "engine/output.hpp"
#include "os/process.hpp"
#include "plan/job.hpp"
#include "recipe/reader.hpp"

#include <thread>

/// The engines solve, run scripts and make packages. Only this folder knows their flags, their
/// folders and their output.
namespace megabuild::engine {

/// An engine on this machine.
struct Program {
    recipe::Format format = recipe::Format::recipe_yaml;
    Path path;
    /// A tree serves only the version that made it.
    std::string version;
};

/// What stays the same for all commands of one job.
struct Setup {
    Program program;
    /// The engine's own output folder. It compiles there, always at the same path.
    Path folder;
    /// Holds the temp folders of all its builds and tests.
    Path temp;
    /// A folder that only this user can enter, for renders, solves and credentials.
    Path private_folder;
    Path package_cache;
    /// An opened `index_cache`, or empty.
    Path index_cache;
    /// Searched before the job's own channels.
    std::vector<Url> channels;
    /// A local channel to search before those, unless the job's variants name the channels.
    Path first_channel;
    /// `KEY=VALUE` for each package's `about.json`.
    Strings extra_meta;
};

/// A recipe's folder, and the variants to render it for.
struct Recipe {
    Path folder;
    plan::Job job;
    /// The run's jobs that will be asked the same next. An engine may answer for all at once.
    std::vector<const plan::Job*> later_jobs;
};

/// Package files by their paths in a channel.
using PackageFiles = std::map<std::string, Path>;

/// How a script that knows nothing of megabuild reaches the compiler cache.
struct Launcher {
    Path program;
    std::map<std::string, std::string> environment;
};

struct BuildRequest {
    Recipe recipe;
    /// The package to make. Null for all of the job's.
    const Output* output = nullptr;
    /// The finished outputs that it needs, which are not built again.
    PackageFiles siblings;
    /// Where `Setup::folder` really is for this build. A swap may put it in that one's place.
    Path real_folder;
    Path temp;
    unsigned jobs = 1;
    std::optional<Launcher> launcher;
    /// An engine may then run the kinds of test that it cannot run later.
    bool is_tested = true;
};

/// What a build left.
struct Built {
    std::vector<Package> packages;
    Environments environments;
};

/// The engine does not accept a recipe.
struct Refusal : std::runtime_error {
    Refusal(const std::string& message, int recipe_line)
        : std::runtime_error(message), line(recipe_line) {}

    /// 0 if the engine names none.
    int line;
};

/// rattler-build or conda-build, set up for one job. It gives the commands that build and test, and
/// itself runs only those that render and solve, which write only in the private folder.
class Engine {
public:
    virtual ~Engine() = default;

    /// The job's outputs. Throws Refusal.
    virtual std::vector<Output> render(const Recipe& recipe) = 0;
    /// What these environments would be solved to today; nothing for one that no longer solves.
    /// `channel` holds the job's finished packages. Throws Failure if the channels cannot be read.
    virtual std::vector<std::optional<Solve>> solve_again(const Recipe& recipe,
                                                          const std::vector<Environments>& asked,
                                                          const Path& channel) = 0;

    /// Lets the engine start in the background what `solve_again` may be asked. It calls `channel`
    /// only if it does. This has to end before a stage starts, which may use the same package
    /// cache.
    virtual void expect_questions(const std::vector<Environments>&,
                                  const std::function<Path()>& /*channel*/) {}
    virtual void expect_no_questions() {}

    /// Gets the engine's folder ready, and gives the command that builds without testing.
    virtual os::Command build(const BuildRequest& request) = 0;
    /// For after that command succeeded. Throws Failure if a package is missing.
    virtual Built collect(const BuildRequest& request) = 0;
    /// The command that tests packages. `channel` holds them, and the siblings that they need.
    virtual os::Command test(const std::vector<Path>& packages, const Path& channel,
                             const Path& temp) = 0;
    /// What has to run beside that command, if anything.
    virtual std::jthread assist_test(const std::vector<Path>&, const Path&) { return {}; }
    /// For after a test, with its log and its start. Gives the packages that the test wrote into,
    /// and that have left the package cache for that.
    virtual Strings clear_up_after_test(const Path&, std::filesystem::file_time_type) { return {}; }

    /// The caller's variables that reach every script, and can change what it compiles.
    virtual Strings inherited_variables() const = 0;
    /// The files of a recipe's folder that count only through what `render` gives.
    virtual Strings rendered_files() const = 0;
    /// What must go for the engine to fetch sources of this kind again.
    virtual Path source_cache(Source::Kind kind) const = 0;
};

std::unique_ptr<Engine> open(const Setup& setup, const plan::Job& job);

/// The folder, under an engine's own, in which it compiles.
inline Path build_folder(const Path& engine_folder) {
    return engine_folder / "bld";
}

} // namespace megabuild::engine
