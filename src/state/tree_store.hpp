#pragma once

#include "state/journal.hpp"
#include "state/trash.hpp"
#include "state/workspace.hpp"

namespace megabuild::state {

/// Keeps each tree under its id, out of the engine's sight, and lends it one for a stage. The
/// engine's own key for a tree ignores edited sources, so it must never find one by itself.
class TreeStore {
public:
    TreeStore(const Workspace& workspace, Trash& trash) : workspace_(workspace), trash_(trash) {}

    /// Where the tree is now, whether or not it exists.
    Path folder(const std::string& id) const;
    /// Moves a tree to where the engine looks. For a new id, the engine finds none.
    void lend(const std::string& id);
    /// Lets the engine with this folder read a tree, while others may too.
    void share(const std::string& id, const Path& engine_folder);
    /// Takes back what was lent, also by a run that was killed.
    void take_back();
    void remove(const std::string& id);
    /// Removes the trees that are not recorded, such as one that a killed build left half written.
    void remove_strays(const Records& records);

private:
    Path lent_marker() const { return workspace_.trees() / "lent"; }
    std::string lent_id() const;

    const Workspace& workspace_;
    Trash& trash_;
};

std::string new_tree_id();

} // namespace megabuild::state
