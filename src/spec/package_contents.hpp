#pragma once

#include "spec/package.hpp"

/// Reads what one section of a spec says of a package's stage, requirements and tests.
namespace megabuild::spec {

/// Each of these appends to what an earlier section gave.
void add_steps(Steps& steps, const yaml::Node& section);
void add_compile_requirements(Requirements& requirements, const yaml::Node& written);
void add_requirements(Requirements& requirements, const yaml::Node& written);
/// Adds the requirements and tests of the package's own section.
Package with_contents(Package package, const yaml::Node& written);

/// The section's own build system, or else the one under `build`.
const BuildSystem* system_of(const yaml::Node& root, const yaml::Node& section);
/// Refuses the keys of a section that choose a part of the project, if its system cannot.
void refuse_parts(const Package& package, const std::string& key, const yaml::Node& section,
                  const Strings& choosing_keys, bool has_core_package = true);

} // namespace megabuild::spec
