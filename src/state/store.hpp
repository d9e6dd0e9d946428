#pragma once

#include "base/log.hpp"
#include "state/channel.hpp"
#include "state/spares.hpp"
#include "state/tree_store.hpp"

namespace megabuild::state {

/// All that earlier runs left for a project: its records, packages and trees. Opening it changes
/// nothing.
struct Store {
    explicit Store(const Workspace& folders);

    /// Forgets the builds of a job that `is_outdated` picks. With `with_dependents`, so it does
    /// those that were built on them. Their packages stay until `channel.withdraw_unlisted`.
    void forget_builds(const std::string& job,
                       const std::function<bool(const Key&, const BuildRecord&)>& is_outdated,
                       bool with_dependents);
    /// Forgets and removes a tree, and forgets all that was built in it.
    void forget_tree(const Key& key);
    /// The folders of kept objects, but for those of these jobs.
    std::vector<Path> kept_objects_except(const Strings& jobs) const;
    /// Keeps the checksums of files for the next run.
    void save_digests() const;

    const Workspace& workspace;
    Notify notify = [](const std::string& message) { log::warn(message); };
    Journal journal{workspace.journal()};
    Digests digests{workspace.root / "digests"};
    OutputFiles files{workspace.output, notify};
    Channel channel{workspace, journal, files, digests};
    Trash trash{{workspace.temp_home, workspace.root}};
    Spares spares{workspace, trash};
    TreeStore trees{workspace, trash};
};

} // namespace megabuild::state
