#pragma once

#include "base/text.hpp"

/// Finds the GPU architectures that a build script asks for. A finding about them stops a build, so
/// whatever is in doubt is left out.
namespace megabuild::lint {

/// One assignment to a variable that lists architectures.
struct ArchitectureList {
    /// Such as TORCH_CUDA_ARCH_LIST.
    std::string variable;
    /// Into the script's lines.
    std::size_t line_index = 0;
    /// As written, such as "8.6+PTX" or "90-real", and as a number such as 86.
    std::vector<std::pair<std::string, int>> architectures;
};

/// The lists of GPU architectures that a script is sure to end up with. One that is last set under
/// a condition of the shell's is left out.
std::vector<ArchitectureList> architecture_lists(const Strings& script);

} // namespace megabuild::lint
