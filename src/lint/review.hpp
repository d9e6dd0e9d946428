#pragma once

#include "lint/finding.hpp"
#include "lint/sketch.hpp"

/// The checks of a feedstock as it is written. They need no variant, so they also serve for a
/// recipe that does not render. A spec is reviewed through its recipe, but only what the user wrote
/// counts.
namespace megabuild::lint {

/// What those checks read, and what they have found.
class Review {
public:
    /// The subject must outlive it. Without `conda_forge`, the feedstock says whose it is.
    Review(const Subject& reviewed, std::optional<bool> conda_forge);
    Review(const Review&) = delete;
    Review(Review&&) = default;

    const Subject& subject;
    /// The recipe's sketch, and `conda-forge.yml`. Each is null if there is none.
    yaml::Node root, settings;
    bool is_meta_yaml, is_conda_forge;
    Findings findings;

    /// The top level, and then each output.
    std::vector<Section> sections() const { return sections_of(root); }
    /// Those of them that make a package.
    std::vector<Section> packages() const;
    /// The line of the recipe as it is written, with its templates and its comment.
    const std::string& line_at(const Position& in_recipe) const;
    /// Where the user wrote a top-level key, or else the first line of that file.
    Position top_level_key(std::string_view key) const;
    /// The first value that the pinning gives a key on a platform, or nothing.
    std::optional<std::string> pinned(const std::string& key, const std::string& platform) const;

    /// Adds a warning about a line of any file. Returns it, or null for a line that a spec's
    /// generator made up, since nobody can mend that.
    Finding* add(const std::string& code, const Position& where, std::string message,
                 std::string fix);
    /// Lets `--fix` mend a finding, if its line in the user's recipe has `before` exactly once.
    void offer(Finding* finding, std::string_view before, std::string_view after) const;
};

/// Runs every check below.
Review review_of(const Subject& subject, std::optional<bool> conda_forge);

/// A file of `vocabulary/`, such as "spdx".
yaml::Node vocabulary(const std::string& name);

/// unknown-key, wrong-type, section-order.
void review_keys(Review& review);
/// invalid-name, invalid-version, unquoted-number, feedstock-name, and the missing metadata.
void review_metadata(Review& review);
/// invalid-license, invalid-license-family, unbundled-licenses.
void review_licenses(Review& review);
/// pin-spelling, wrong-pin-function, overridden-pin, old-requirement, direct-stdlib and language-*.
void review_requirements(Review& review);
/// The rules for noarch packages, python_min, abi3 and pip.
void review_python(Review& review);
/// wheel-source, old-pypi-url.
void review_downloads(Review& review);
/// selector-spacing, jinja-spacing, final-newline.
void review_spacing(Review& review);
/// variant-files, macos-target, old-macos-sdk.
void review_variant_files(Review& review);
/// invalid-setting, conflicting-setting, retired-setting, old-os-version.
void review_settings(Review& review);
/// two-recipes, unused-bld-bat, no-job-files, own-workflow, shellcheck.
void review_folder(Review& review);

} // namespace megabuild::lint
