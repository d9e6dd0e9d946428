#pragma once

#include "spec/spec.hpp"

/// Reads what any kind of package may say of itself: its names, its version and its axes.
namespace megabuild::spec {

/// Every text that a name renders to. Throws InputError if one is no package name.
Strings checked_names(const Spec& spec, const yaml::Node& name);
/// The section of a package that is built for each Python, where `python` means its short form.
yaml::Node per_python_section(yaml::Node section);

/// A package with no contents yet. It is built only where `condition` holds, if there is one.
Package described(const Spec& spec, const yaml::Node& root, Role role, const yaml::Node& section,
                  const Position& position, const std::string& usual_name,
                  const std::string& condition = "");

} // namespace megabuild::spec
