#pragma once

/// The YAML of a rendered `meta.yaml` as typed values, with conda-build's rules for what an output
/// inherits.

#include "base/text.hpp"
#include "base/yaml.hpp"
#include "jinja/template.hpp"
#include "recipe/output.hpp"
#include "recipe/v0/sections.hpp"

namespace megabuild::recipe::v0 {

/// The top level of a rendered `meta.yaml`, or one output with what it inherits from the top level.
struct Package {
    std::string name, version, build_string, noarch;
    long long build_number = 0;
    bool skip = false;
    Strings force_use_keys, force_ignore_keys;
    Strings build, host, run, run_constrained;
    /// An output's own `script`.
    std::string script;
    /// Of the package as a whole, and of single values.
    Position position, script_position, version_position, build_string_position;
    Details details;
};

/// `meta.yaml` rendered for one variant.
struct Document {
    Package top;
    /// As listed under `outputs`. One that is no conda package may have no name.
    std::vector<Package> outputs;
    std::string feedstock_name;
    std::vector<Source> sources;
    /// The place in `outputs` of the first one of each name.
    std::map<std::string, std::size_t> output_places;
};

/// Positions, in errors too, are those of the template that `rendering` came from.
Document read_document(const jinja::Rendering& rendering, const std::string& file,
                       bool with_outline, SectionParser& parser);

} // namespace megabuild::recipe::v0
