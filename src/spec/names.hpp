#pragma once

#include "spec/spec.hpp"

/// The part of `parse` that follows the names in a spec's expressions. `root` is the document, and
/// `spec` must have its matrix, pins and compilers.
namespace megabuild::spec {

/// Throws InputError for a name that is unknown or defined twice, and for `python` in a section
/// that serves every Python.
void check_names(const yaml::Node& root, const Spec& spec);

/// Sets `core_pins`, and `per_core` of each axis of the user's own.
void find_what_the_core_reads(const yaml::Node& root, Spec& spec);

} // namespace megabuild::spec
