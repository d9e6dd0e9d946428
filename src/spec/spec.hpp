#pragma once

#include "spec/axes.hpp"

namespace megabuild::spec {

inline const std::string file_name = "megabuild.yaml";

/// A `megabuild.yaml` that has been checked.
struct Spec {
    yaml::Node root;
    Matrix matrix;
    std::string name, version;
    std::string core_package;
    /// Empty if the matrix has no Python.
    std::string bindings_package;
    /// The package whose tests are the long suite. Empty if there is none.
    std::string suite_package;
    /// The stage builds a wheel, not a CMake project.
    bool core_is_wheel = false, bindings_are_wheel = false;
    /// conda-forge's pinning and the feedstock's migrations lie under the spec's variants.
    bool on_pinning = false;
    /// The bindings are built in a copy of the core's tree, not against its package alone.
    bool shares_tree = true;
    bool metapackages = false;
    /// The pins that the core reads, which therefore belong to every package's variant.
    Strings core_pins;
    /// Windows is built on Linux, with MinGW.
    bool uses_mingw = false;

    /// Takes MinGW's compilers for Windows, and gives those jobs and packages names of their own.
    void use_mingw();
    /// The compilers' languages, as conda names them.
    Strings languages() const;
    /// The variant keys of those compilers and of the C library.
    Strings toolchain_keys() const;
    /// The expression that is true in a build for a GPU. Empty if the matrix has none.
    std::string gpu_condition() const;
    /// A job's name, such as "linux-64_cuda129_mkl".
    std::string job_name(const Combination& combination) const;
};

/// `file` names the text in messages.
Spec parse(const std::string& text, const std::string& file);

/// Whether a generated recipe can be built for `platform` on another one.
inline bool can_cross_build(const std::string& build_platform, const std::string& platform) {
    return build_platform.starts_with("linux-") &&
           (platform.starts_with("linux-") || platform == "win-64");
}

} // namespace megabuild::spec
