#pragma once

/// One interface to `meta.yaml` and `recipe.yaml`. A reader runs none of the recipe's code, and
/// reads only the folder that it was given.

#include "recipe/folder.hpp"
#include "recipe/output.hpp"
#include "variant/config.hpp"

#include <memory>

namespace megabuild::recipe {

/// What a recipe is rendered for.
struct Setting {
    /// Already holds `target_platform`.
    variant::Config config;
    /// Spelled as in `linux-64`. A rerender passes the target as both.
    std::string target_platform, build_platform;
    /// All that selectors and `env` see of an environment.
    std::map<std::string, std::string> environment;
    /// Give `pin_subpackage` its version range in a `meta.yaml`, which takes a second pass. The
    /// jobs do not need it.
    bool resolves_pins = false;
    /// Fill `Output::details`, and keep the variants that would repeat a file name.
    bool in_detail = false;
};

/// An output that is not skipped, with the facts that decide which jobs build it.
struct Rendered {
    /// `output.variant` holds exactly the keys that it uses.
    Output output;
    /// The values that it was rendered with: at least those of every varying key that it or its top
    /// level uses.
    variant::Choice choice;
    /// The keys that may split jobs, if every other output has them here too. In a `meta.yaml`,
    /// they are those mentioned outside `outputs` or in this output's own block.
    variant::Keys top_level_keys;
    /// The job files get every combination of values that agrees with these. In a `meta.yaml`, they
    /// are only those of the top level's keys, so a value that an output skips still appears.
    variant::Choice attached;
};

/// A recipe rendered for every variant of one platform.
struct Rendering {
    /// Each after the outputs that it depends on.
    std::vector<Rendered> outputs;
    /// `extra.feedstock-name`, or empty.
    std::string feedstock_name;
    /// The keys that only staging outputs read. They split jobs, as one run of rattler-build 0.63
    /// builds just one of their values.
    variant::Keys staging_keys;
};

/// A recipe that is parsed once and rendered for each platform. Errors are InputErrors with file,
/// line and variant.
class Reader {
public:
    virtual ~Reader() = default;
    virtual Rendering render(const Setting& setting) const = 0;
};

/// The two kinds of recipe: conda-build's and rattler-build's.
enum class Format { meta_yaml, recipe_yaml };

/// "meta.yaml" or "recipe.yaml".
std::string file_name(Format format);

/// The folder must outlive the reader.
std::unique_ptr<Reader> open(const Folder& folder, Format format);

} // namespace megabuild::recipe
