// Which machine a CI job gets, for how long, and how it is made ready. `conda-forge.yml` means here
// what it means to conda-smithy.
#pragma once

#include "ci/forge_keys.hpp"
#include "ci/settings.hpp"

namespace megabuild::ci {

/// A machine that a provider can give a job.
struct Runner {
    /// For `runs-on` or `pool`, in YAML's flow style.
    std::string yaml;
    bool has_gpu = false;
    /// It is the provider's own, and so has the provider's limit on time.
    bool is_hosted = false;
};

/// The machines for the steps of one job, and the time that each has.
struct JobRunners {
    Runner build, test, upload;
    long long timeout_minutes = 0;
    /// In seconds, or zero for none.
    long long time_budget = 0;
};

/// megabuild's settings come first, then the job's variant, then `conda-forge.yml`.
JobRunners runners_of(const plan::Job& job, const Settings& settings, ForgeKeys& forge);

/// `workflow_settings`, with the older keys that stand for them.
struct Preparation {
    /// Empty, "quick" or "max".
    std::string free_disk_space;
    long long pagefile_gib = 0;
    bool resize_partitions = false;
    std::optional<bool> store_packages;
    std::string tools_dir, build_dir, docker_arguments;
    /// Those of an Azure job that stand for none of the above.
    std::map<std::string, std::string> variables;
};

/// What is done to the machine before a build for this target.
Preparation preparation_of(const plan::Target& target, ForgeKeys& forge);

/// A quoted YAML string in which neither provider finds an expression.
std::string yaml_text(const std::string& text);

/// "linux", "osx" or "win".
std::string system_of(const std::string& platform);

} // namespace megabuild::ci
