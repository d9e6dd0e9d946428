#pragma once

#include "spec/spec.hpp"

/// The part of `parse` that turns the sections `core`, `bindings`, `metapackages` and `suite` into
/// entries of one list. No other code needs to know which section a setting came from.
namespace megabuild::spec {

/// Fills `spec.packages` from the checked document. `spec` must have its name and matrix.
void read_packages(const yaml::Node& root, Spec& spec);

/// The node's text. Throws InputError unless conda allows it as a package's name.
std::string checked_package_name(const yaml::Node& node);

} // namespace megabuild::spec
