#pragma once

#include "run/lane.hpp"
#include "spec/overrides.hpp"
#include "spec/spec.hpp"
#include "state/inputs.hpp"

/// The engine never reads a spec's feedstock. It gets a recipe that is generated for one stage, in
/// a folder of the build's own, with copies of the files that the stage's fingerprint covers.
namespace megabuild::run {

/// Replaces a folder by the generated recipe, less its variants.
void write_generated_files(const spec::Spec& spec, const spec::Overrides& overrides,
                           const Path& folder);

struct PrivateRecipe {
    /// As its lane sees it.
    Path folder;
    /// A source that the engine is not told of, since the stage script copies it faster.
    Path source_for_script;
    /// False if a source was edited between its listing and its copy.
    bool is_as_listed = true;
};

/// Lays out the recipe, the user's files in and beside `recipe_folder`, and the local sources.
PrivateRecipe lay_out_recipe(const spec::Spec& spec, spec::Overrides overrides,
                             const graph::Stage& stage, const Path& recipe_folder,
                             state::Inputs& inputs, const state::Workspace& workspace,
                             const Lane& lane);

} // namespace megabuild::run
