#pragma once

#include "base/yaml.hpp"

/// Holds a spec's document to the keys and types of `spec/shape.hpp`.
namespace megabuild::spec {

/// The only `schema_version` that this release reads.
constexpr int schema_version = 1;

/// Checks every key and type of a spec. In the result, `defines` and `env` are lists of maps with
/// one entry each.
yaml::Node checked_against_schema(yaml::Node root);

} // namespace megabuild::spec
