#pragma once

#include "spec/overrides.hpp"
#include "spec/spec.hpp"

/// The `requirements` of each generated output.
namespace megabuild::spec {

/// What the core is compiled with. Nothing in it follows the variant's Python.
yaml::Node staging_requirements(const Spec& spec);
/// What the core's package needs to run, and what it exports.
yaml::Node core_requirements(const Spec& spec);
/// For a package that is compiled for one Python, against exactly this job's core.
yaml::Node bindings_requirements(const Spec& spec, const Package& package,
                                 const Overrides& overrides);
/// For a package that installs this job's bindings, those whose build strings go on with `tags`.
yaml::Node selecting_requirements(const Spec& spec, const std::string& tags);

/// "${{ flavor }}_", the start of every build string, or nothing if all cores of a platform are
/// alike.
std::string flavor_prefix(const Spec& spec);

} // namespace megabuild::spec
