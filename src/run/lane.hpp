#pragma once

#include "os/process.hpp"
#include "state/workspace.hpp"

namespace megabuild::run {

/// Where one stage compiles. Every stage has to see its folders at the same paths, because the
/// core's tree and the compiler cache hold those. The main lane's folders really are there. A side
/// lane has others, which take their places for its processes alone.
class Lane {
public:
    explicit Lane(const state::Workspace& workspace, unsigned number = 0)
        : workspace_(&workspace), number_(number) {}

    unsigned number() const { return number_; }
    bool is_main() const { return number_ == 0; }

    /// Where megabuild finds what this lane's processes see at a path in the build root.
    Path real(const Path& seen) const;
    Path engine() const { return real(workspace_->engine()); }
    Path build_folder() const;
    Path temp() const;
    /// Makes both sides of each swap.
    std::vector<os::Swap> swaps() const;

private:
    const state::Workspace* workspace_;
    unsigned number_;
};

} // namespace megabuild::run
