#include "run/private_recipe.hpp"

#include "base/paths.hpp"
#include "engine/rattler_output.hpp"
#include "os/folders.hpp"
#include "spec/generated.hpp"
#include "spec/variants_file.hpp"
#include "state/spares.hpp"

namespace megabuild::run {
namespace {

/// The recipe lies this deep, so that paths such as ../../x.patch stay in the build's own folder.
const Path mirrored_recipe = "f/7/6/5/4/3/2/1/recipe";

void copy_user_files(const Strings& paths, const Path& from, const Path& to, const Path& top) {
    namespace fs = std::filesystem;
    for (const auto& path : paths) {
        const Path file = (from / path).lexically_normal(), copy = (to / path).lexically_normal();
        if (Path(path).is_absolute() || !fs::is_regular_file(file) || fs::exists(copy)) continue;
        if (!is_within(top, copy))
            throw Failure(path + " lies more than 8 folders above the recipe; give its whole path");
        fs::create_directories(copy.parent_path());
        fs::copy_file(file, copy);
    }
}

} // namespace

void write_generated_files(const spec::Spec& spec, const spec::Overrides& overrides,
                           const Path& folder) {
    os::remove_folder(folder);
    for (const auto generated = spec::generate(spec, folder, overrides);
         const auto& [path, text] : generated.folder.files)
        if (path != spec::variants_file_name) write_atomically(folder / path, text);
}

PrivateRecipe lay_out_recipe(const spec::Spec& spec, spec::Overrides overrides,
                             const graph::Stage& stage, const Path& recipe_folder,
                             state::Inputs& inputs, const state::Workspace& workspace,
                             const Lane& lane) {
    PrivateRecipe recipe{.folder = workspace.current() / mirrored_recipe};
    const engine::Output& output = stage.output;
    const auto& sources = (output.tree.empty() ? output.own : output.staging).sources;
    // A stage that goes on in a tree has the source from there, and needs only its path to be the
    // same, as that is part of the engine's key for the tree.
    const bool reads_sources = output.tree.empty() || stage.makes_tree;
    Strings locations;
    for (const auto& source : sources) {
        Path place = inputs.location(source);
        if (source.kind == engine::Source::Kind::path) {
            const Path copy = workspace.sources() / std::to_string(locations.size());
            if (!std::filesystem::exists(place))
                throw Failure("the source " + place.string() + " does not exist");
            if (reads_sources)
                recipe.is_as_listed &= state::lay_out(inputs.listing(source), lane.real(copy));
            place = std::filesystem::is_directory(place) ? copy : copy / place.filename();
        }
        locations.push_back(place.string());
    }
    const bool has_script = !output.tree.empty() || spec.packages[overrides.only.at(0)].system;
    // With no used copy to start from, the script is no faster than the engine.
    const bool script_copies = has_script && state::Spares::are_usable && sources.size() == 1 &&
                               sources[0].is_plain_copy &&
                               std::filesystem::is_directory(inputs.location(sources[0]));
    if (script_copies && reads_sources) recipe.source_for_script = locations[0];
    overrides.source = script_copies
                           ? yaml::Node()
                           : yaml::parse(engine::sources_text(sources, locations), "the sources");

    const Path top = lane.real(workspace.current() / *mirrored_recipe.begin());
    os::remove_folder(top);
    write_generated_files(spec, overrides, lane.real(recipe.folder));
    copy_user_files(inputs.recipe_files(stage), recipe_folder, lane.real(recipe.folder), top);
    return recipe;
}

} // namespace megabuild::run
