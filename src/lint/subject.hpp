#pragma once

#include "lint/text_file.hpp"
#include "spec/generated.hpp"

namespace megabuild::lint {

/// A feedstock as the checks see it. A spec is checked through the recipe that it gives.
struct Subject {
    /// Reads the files, and renders nothing. `spec` and `generated` are null for a hand-written
    /// recipe.
    Subject(Path feedstock, plan::Inputs inputs, const spec::Spec* spec,
            const spec::Generated* generated);

    /// Renders every variant of the platforms of these jobs.
    void render(std::vector<plan::Job> chosen);

    Path feedstock;
    plan::Inputs inputs;
    const spec::Spec* spec;
    const spec::Generated* generated;

    TextFile recipe;
    /// What the user edits: the spec, or else the recipe again.
    TextFile written;
    /// A hand-written recipe's `conda_build_config.yaml` and `variants.yaml`.
    std::vector<TextFile> configs;
    /// The shell and Python scripts in the recipe's folder, and those that a spec's tests name.
    std::vector<TextFile> scripts;

    std::vector<plan::Job> jobs;
    std::vector<plan::TargetRendering> renderings;

    /// Whether one of `jobs` builds this variant.
    bool builds(const std::string& platform, const recipe::Output& output) const;
    /// The lines of `recipe` that describe an output. The top level's package has all outside the
    /// outputs too.
    std::vector<Span> sections_of(const recipe::Output& output) const;
    /// Where the user wrote what a line of `recipe` says.
    Position locate(const Position& in_recipe) const;
    /// The first line of an output that holds one of the texts, tried in order, or else its first
    /// line.
    Position place_of(const recipe::Output& output, const Strings& texts,
                      std::string_view under_key = "") const;
    const TextFile* script_named(std::string_view name) const;
};

} // namespace megabuild::lint
