// Reads from a feedstock all that decides its CI files, so that `ci/` can work from plain values.
#pragma once

#include "ci/provider_files.hpp"
#include "plan/forge_settings.hpp"
#include "project/project.hpp"

namespace megabuild::rerender {

/// What `conda-forge.yml` says of platforms and folders, or the defaults if there is none.
plan::ForgeSettings forge_settings(const project::Project& project);

/// The inputs of the pipeline. Its tool source is the one in the settings, if they have one.
ci::PipelineInputs pipeline_inputs(const project::Project& project,
                                   const plan::ForgeSettings& forge,
                                   const std::vector<plan::Job>& jobs);

/// The templates with which the feedstock replaces megabuild's, by name.
ci::Texts own_templates(const Path& folder);

} // namespace megabuild::rerender
