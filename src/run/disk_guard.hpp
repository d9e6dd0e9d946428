#pragma once

#include "os/volumes.hpp"
#include "run/context.hpp"
#include "run/stage.hpp"

namespace megabuild::run {

/// Keeps a build from filling its volumes: it deletes the trees that no stage waits for, and then
/// asks for a stop.
class DiskGuard {
public:
    DiskGuard(Context& context, const Stages& stages);

    /// Makes room for a stage that is about to compile.
    void before_compile();
    /// The reason to stop, if a volume is nearly full and nothing more can go.
    std::string watch();
    /// If a stage failed on a full disk and something could be deleted, the reason to run it again.
    std::string cure(const Stage& stage);

    /// What the user should be told.
    Strings notices;

private:
    /// Deletes what finished stages left, and says whether there was any.
    bool reclaim();

    Context& context_;
    const Stages& stages_;
    /// Each volume in use, by a folder on it. The first is the build root's.
    std::vector<std::pair<Path, os::Volume>> volumes_;
};

} // namespace megabuild::run
