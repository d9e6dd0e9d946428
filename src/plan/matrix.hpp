#pragma once

/// A recipe and its variant files to jobs. Nothing here reads a file or the environment, so the
/// same inputs give the same jobs on every machine.

#include "plan/job.hpp"
#include "recipe/reader.hpp"
#include "variant/stack.hpp"

namespace megabuild::plan {

/// Everything that decides the jobs, already read.
struct Inputs {
    /// Its `conda_build_config.yaml` counts, and for `recipe.yaml` its `variants.yaml`.
    recipe::Folder recipe;
    recipe::Format format = recipe::Format::recipe_yaml;
    std::vector<Target> targets;
    /// Without one there are no built-in defaults and no `docker_image`: only the recipe's own
    /// files count.
    std::optional<variant::File> pinning;
    std::vector<variant::File> migrations;
    /// For a job on Linux whose pinning names no `docker_image`.
    std::string fallback_docker_image;
    /// These split no jobs, even if every output uses them.
    std::set<std::string> keys_within_jobs;
    /// Find the jobs of every target as if it built itself, as conda-smithy does.
    bool render_as_native = false;
    /// Fill `Job::outputs`, by rendering each job again as its engine will. Otherwise they have
    /// only their names.
    bool list_outputs = true;
};

/// The jobs of each target in turn, sorted by name within one.
std::vector<Job> jobs(const Inputs& inputs);

/// What the pinning and the migrations give on a platform, to a recipe that uses CUDA and has no
/// variant file.
variant::Config pinning_on(const Inputs& inputs, const std::string& platform);

/// What each file does to each variant key, by platform. It renders nothing.
std::map<std::string, variant::History> histories(const Inputs& inputs);

/// Every variant of every output on one platform, before they are shared out among jobs.
struct TargetRendering {
    std::string platform;
    variant::Config config;
    /// With their details and pins.
    std::vector<recipe::Output> outputs;
};

/// One for each target, for `lint`. It keeps the variants that share a file name.
std::vector<TargetRendering> render_in_detail(const Inputs& inputs);

/// Where one key's values come from on one target, and whether it splits jobs.
struct Explanation {
    Target target;
    /// Each file that set or changed the key, in order.
    std::vector<variant::Change> history;
    /// The values after the last of them. Empty if the key is not defined here.
    variant::Values values;
    /// The values that reach a job, after skips.
    Strings built_values;
    /// The other keys of its zip group, and where that was declared.
    Strings zipped_with;
    Position zip_position;
    /// Names of packages.
    Strings used_by, not_used_by;
    bool only_staging_uses_it = false;
    bool splits_jobs = false;
    /// The most values that one job builds.
    std::size_t values_in_a_job = 0;
};

/// One for each target. Throws InputError, with the nearest name, if no target defines the key.
std::vector<Explanation> explain(const Inputs& inputs, const std::string& key);

} // namespace megabuild::plan
