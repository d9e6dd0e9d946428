#pragma once

#include "lint/text_file.hpp"
#include "project/project.hpp"

/// What the checks are given: a feedstock's rendered outputs, and the way from each back to the
/// lines that the user wrote.
namespace megabuild::lint {

/// A feedstock as the checks see it. A spec is checked through the recipe that it gives.
class Subject {
public:
    /// Reads the files, and renders nothing. The project must outlive it.
    explicit Subject(const project::Project& project);

    /// Renders every variant of the platforms of these jobs.
    void render(std::vector<plan::Job> chosen);

    Path feedstock;
    plan::Inputs inputs;
    /// Both are null for a hand-written recipe.
    const spec::Spec* spec;
    const spec::Generated* generated;

    /// The `meta.yaml` or `recipe.yaml`.
    TextFile recipe;
    /// What the user edits: the spec, or else the recipe again.
    TextFile written;
    /// Absent for a hand-written recipe.
    recipe::Outline spec_outline;
    /// A hand-written recipe's `conda_build_config.yaml` and `variants.yaml`.
    std::vector<TextFile> configs;
    /// The shell and Python scripts in the recipe's folder, and those that a spec's tests name.
    std::vector<TextFile> scripts;
    /// `conda-forge.yml`. It has no path if there is none.
    TextFile settings;

    /// Both are empty until `render`.
    std::vector<plan::Job> jobs;
    std::vector<plan::TargetRendering> renderings;

    /// Whether one of `jobs` builds this variant.
    bool builds(const std::string& platform, const recipe::Output& output) const;
    /// All of `written`, as it is for this output's variant.
    const recipe::Outline& written_outline(const recipe::Output& output) const;
    /// An output's item under `outputs` in `recipe`, or else the whole recipe.
    const recipe::Outline& part_of(const recipe::Output& output) const;
    /// The lines of `recipe` that describe an output, or with a key only those under it. The
    /// package that the top level names has everything outside `outputs` too.
    LineNumbers lines_of(const recipe::Output& output, std::string_view key = "") const;
    /// Where the user wrote what a line of `recipe` says.
    Position locate(const Position& in_recipe) const;
    /// The first line of an output that holds one of the texts, tried in order, or else its first
    /// line.
    Position place_of(const recipe::Output& output, const Strings& texts,
                      std::string_view under_key = "") const;
    /// The one of `scripts` with that file name, or null.
    const TextFile* script_named(std::string_view name) const;

private:
    const recipe::Outline& recipe_outline(const recipe::Output& output) const;

    /// A `recipe.yaml` has the same outline for every variant.
    recipe::Outline shared_outline_;
    /// Places in `scripts`, by file name.
    std::map<Path, std::size_t> script_places_;
};

} // namespace megabuild::lint
