#pragma once

#include "spec/spec.hpp"

/// The build numbers and build strings of a spec's packages, as templates for the recipe.
namespace megabuild::spec {

/// The value of `build_number`: the spec's expression, or its number and the presets' priorities.
yaml::Node job_build_number(const Spec& spec);
/// Where priorities are added to the spec's number, the key of the recipe's `context` that holds
/// the number alone. A bot raises that one, and would otherwise overwrite the sum. Empty for none.
std::string plain_number_key(const Spec& spec);
/// The value of `flavor`, which is the build-string form of `Spec::job_name`, less the platform.
std::string job_flavor(const Spec& spec);
/// "${{ flavor }}_", the start of the usual build strings, or nothing if all cores of a platform
/// are alike.
std::string flavor_prefix(const Spec& spec);

std::string build_number_of(const Spec& spec, const Package& package);
std::string build_string_of(const Spec& spec, const Package& package);

/// A requirement of `user` on the builds of a sibling that go with it: those of the same job, or of
/// any job for a `noarch` user, that agree with it on its axes. `name` may be a template.
std::string matching_builds(const Spec& spec, const Package& user, const Package& sibling,
                            const std::string& name);

} // namespace megabuild::spec
