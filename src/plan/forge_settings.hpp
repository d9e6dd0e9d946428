#pragma once

/// The platforms and providers that `conda-forge.yml` asks for. They must come out as conda-smithy
/// has them, in its order.

#include "plan/matrix.hpp"

namespace megabuild::plan {

/// What `conda-forge.yml` says about the jobs.
struct ForgeSettings {
    std::string recipe_dir = "recipe";
    /// "conda-build", "rattler-build", "mambabuild" and the like.
    std::string build_tool = "conda-build";
    /// By provider, then by platform. A platform that two providers build appears twice.
    std::vector<Target> targets;
    /// Files and folders that a rerender leaves alone.
    Strings skip_render;
    /// For a Linux job whose pinning names no image.
    std::string fallback_docker_image;
    /// The values of `os_version`, which only the pinning can judge.
    variant::Values os_versions;

    /// The kind of recipe that `build_tool` reads.
    recipe::Format format() const;
};

/// Lays `conda-forge.yml` over conda-forge's defaults. Throws InputError.
ForgeSettings parse_forge_settings(const variant::File& file);

} // namespace megabuild::plan
