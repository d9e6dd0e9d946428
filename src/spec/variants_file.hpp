#pragma once

#include "base/yaml_writer.hpp"
#include "spec/spec.hpp"

/// How a spec's matrix reaches the engine: a variant file, and skips for the rest.
namespace megabuild::spec {

/// Not `variants.yaml`, whose zip groups conda-smithy runs together.
inline const std::string variants_file_name = "conda_build_config.yaml";

/// The matrix in conda-forge's keys, with the compilers that each platform and CUDA needs.
yaml::Written variants_file(const Spec& spec);

/// The conditions under which no core is built, and those under which only the packages for one
/// Python are not. They cover what `variants_file` cannot leave out of a platform's lists.
struct Skips {
    yaml::Node everything, per_python;
};

/// The recipe's `skip` lists.
Skips skips(const Spec& spec);

} // namespace megabuild::spec
