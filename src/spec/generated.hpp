#pragma once

#include "base/files.hpp"
#include "plan/matrix.hpp"
#include "spec/overrides.hpp"
#include "spec/spec.hpp"

/// From a spec to its recipe folder, and from that to its jobs. Nothing here touches the disk.
namespace megabuild::spec {

/// What the spec becomes when it takes over a bot's edits of `recipe.yaml`.
struct BotUpdate {
    std::string spec_bytes;
    /// Such as "version 1.0 → 1.1". Empty if the spec has all of it already.
    Strings changes;
};

/// The recipe folder that a spec gives.
struct Generated {
    recipe::Folder folder;
    /// For each line of a YAML file, by the file's name in messages, the place in the spec or a
    /// preset behind it.
    std::map<std::string, std::vector<Position>> origins;
    /// Set if the recipe on disk has a bot's edits. The folder then comes from the updated spec.
    std::optional<BotUpdate> bot_update;

    /// The place behind a position in a generated file, or else that position.
    Position locate(const Position& generated) const;
};

/// `recipe_folder` is only used in messages.
Generated generate(const Spec& spec, const Path& recipe_folder, const Overrides& overrides = {});

/// What the plan needs to read a generated recipe back, as it would a hand-written one.
plan::Inputs plan_inputs(const Spec& spec, const Generated& generated);
/// The plan's jobs in the matrix's order, each with its outputs in the order of `Spec::packages`
/// and without the staging output. Errors point into the spec.
std::vector<plan::Job> jobs(const Spec& spec, const Generated& generated,
                            const plan::Inputs& inputs);

/// The axes that an output was rendered for, by the names of their values.
Combination combination_of(const Spec& spec, const recipe::Output& output);
/// The axes that split jobs, with a job's values. Its packages may all be `noarch`, and lack some.
Combination combination_of(const Spec& spec, const plan::Job& job);

/// For an `abi3` or a `noarch: python` output, the Pythons that can use it, as variants spell them.
Strings pythons_served(const Spec& spec, const plan::Job& job, const recipe::Output& output);

/// What a file's header says about it.
enum class Provenance { foreign, edited, generated };
/// Reads the header of a file's text, and checks the checksum in it.
Provenance provenance(const std::string& text);
/// A generated file's text after its header.
std::string without_header(const std::string& text);
/// What the header of a `recipe.yaml` holds for `spec/bot_update`. Empty for any other text.
std::string part_checksums_in(const std::string& text);

} // namespace megabuild::spec
