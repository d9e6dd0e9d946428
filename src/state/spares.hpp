#pragma once

#include "os/machine.hpp"
#include "state/trash.hpp"
#include "state/workspace.hpp"

namespace megabuild::state {

/// Used folders that save a later stage from making them anew: copies of the source and of the
/// core's tree, and build environments. The stage script checks each file of a copy before it uses
/// one, and hands back only an environment that it left untouched. Losing them costs only time.
class Spares {
public:
    enum class Kind { source, tree, tools };

    /// Windows has no time of a file's last change, by which the script checks a spare.
    static constexpr bool are_usable = !os::is_windows;

    Spares(const Workspace& workspace, Trash& trash) : workspace_(workspace), trash_(trash) {}

    /// Where a stage finds what it is lent, and leaves its tools.
    static Path place_in(const Path& build_folder) { return build_folder / "spare"; }

    /// Takes what can be used again out of an engine's build folder.
    void collect(const Path& build_folder);
    /// Takes a folder, if the stage script filled it as a copy of the source or of a tree.
    void keep_if_copy(const Path& folder);

    /// Each does nothing if there is no such spare.
    void lend_copy(Kind kind, const Path& build_folder);
    /// With `keeps_one`, the last environment is cloned first, for a stage that runs beside this.
    void lend_tools(const Path& build_folder, bool keeps_one);

    /// Drops all but the newest of each kind, as they are large.
    void trim();
    void drop_all();

private:
    /// The newest is last.
    std::vector<Path> all_of(Kind kind) const;
    Path new_place(Kind kind) const;

    const Workspace& workspace_;
    Trash& trash_;
};

} // namespace megabuild::state
