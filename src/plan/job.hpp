#pragma once

/// The result of planning: plain values that rerendering and building both start from.

#include "recipe/output.hpp"
#include "variant/config.hpp"

namespace megabuild::plan {

/// A platform to build for and the platform that builds it, spelled as in `linux-64`.
struct Target {
    std::string platform;
    std::string build_platform;
    /// The CI service, as `conda-forge.yml` spells it. Empty outside a feedstock.
    std::string provider;
    /// What selectors see beside `BUILD_PLATFORM` and `CF_CUDA_ENABLED`, such as
    /// `DEFAULT_LINUX_VERSION`.
    std::map<std::string, std::string> environment;
    /// Whether noarch outputs are built here.
    bool builds_noarch = true;
};

/// What one CI job, or one `.ci_support` file, builds.
struct Job {
    /// The name of its file, without `.yaml`.
    std::string name;
    /// At most 50 characters, for artifacts and runner labels.
    std::string short_name;
    Target target;
    /// The keys that set this job apart from the others of its platform.
    std::map<std::string, std::string> splitting_keys;
    /// Every variant key that reaches the engine, with the values that this job builds.
    std::map<std::string, Strings> variants;
    /// The keys and values of `variants` that are integers, and not text.
    std::set<std::pair<std::string, std::string>> integers;
    std::vector<Strings> zip_keys;
    variant::RunPins pin_run_as_build;
    /// Each output for each of its variants, after those that it depends on. Staging outputs are
    /// here too.
    std::vector<recipe::Output> outputs;

    /// Empty for a job without CUDA.
    std::string cuda_version() const {
        const auto cuda = variants.find("cuda_compiler_version");
        return cuda == variants.end() || cuda->second.front() == "None" ? "" : cuda->second.front();
    }
};

} // namespace megabuild::plan
