#pragma once

#include "base/text.hpp"

namespace megabuild::lint {

struct ArchitectureList {
    /// Such as TORCH_CUDA_ARCH_LIST.
    std::string variable;
    std::size_t line_index = 0;
    /// As written, such as "8.6+PTX" or "90-real", and as a number such as 86.
    std::vector<std::pair<std::string, int>> architectures;
};

/// The lists of GPU architectures that a script is sure to end up with. One that is last set under
/// a condition of the shell's is left out.
std::vector<ArchitectureList> architecture_lists(const Strings& script);

} // namespace megabuild::lint
