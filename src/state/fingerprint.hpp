#pragma once

#include "engine/output.hpp"

/// What a result was made from, in a form that can be compared and can explain a rebuild.
namespace megabuild::state {

/// A kind of thing that a stage receives.
enum class Input {
    /// The files of its sources, the state of their git repositories, and their patches.
    source,
    source_description,
    /// Files in and beside the recipe's folder.
    recipe_files,
    stage_script,
    build_settings,
    requirements,
    context,
    variant,
    variables,
    tests,
    test_files,
    description,
    /// Stands alone for inputs that changed while the stage ran, and so matches no fingerprint.
    edited,
};

/// A digest of each input.
using Fingerprint = std::map<Input, std::string>;

/// An input's name in the journal, which must never change, and the input of a name.
std::string input_key(Input input);
Input input_of(const std::string& key);

/// Whether the input can change a package's files or dependencies, and so what is built on it.
bool shapes_contents(Input input);
/// The fingerprint without the inputs that do not.
Fingerprint contents_of(Fingerprint inputs);

/// Why a result has to be made again, or nothing.
std::string difference(const Fingerprint& recorded, const Fingerprint& now);
/// How `now` departs from the packages in `recorded`, or nothing.
std::string difference(const engine::Solve& recorded, const engine::Solve& now);

} // namespace megabuild::state
