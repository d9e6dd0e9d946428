#pragma once

#include "spec/overrides.hpp"
#include "spec/spec.hpp"

/// The `requirements` of each generated output.
namespace megabuild::spec {

yaml::Node staging_requirements(const Spec& spec);
yaml::Node core_requirements(const Spec& spec);
yaml::Node bindings_requirements(const Spec& spec, const Overrides& overrides);
/// For a package that installs this job's bindings, those whose build strings go on with `tags`.
yaml::Node selecting_requirements(const Spec& spec, const std::string& tags);

/// The metapackage of a job's own kind, CPU or GPU, or that of the other.
std::string metapackage_name(const Spec& spec, bool own_kind);

/// "${{ flavor }}_", the start of every build string, or nothing if all cores of a platform are
/// alike.
std::string flavor_prefix(const Spec& spec);

} // namespace megabuild::spec
