#pragma once

#include "cli/commands.hpp"
#include "os/machine.hpp"
#include "place/history.hpp"
#include "place/job_count.hpp"
#include "place/local_disks.hpp"
#include "place/variables.hpp"
#include "run/context.hpp"
#include "run/stage.hpp"
#include "spec/spec.hpp"

namespace megabuild::cli {

/// How a feedstock's build fits this machine: its folders and its job count. Making this object
/// creates nothing.
class Placing {
public:
    /// `spec` is absent for a hand-written recipe. Warnings go to the log.
    Placing(const MachineOptions& options, const Path& feedstock,
            const std::optional<spec::Spec>& spec);

    /// Throws Failure, with the table of volumes, if there is no room.
    void require_room();
    /// What leads other programs to the chosen folders.
    place::Variables variables() const;
    /// Each volume that was on offer, with its free space and what speaks against it.
    std::vector<Strings> volume_rows();

    /// With no room it throws, unless an earlier build may have left nothing to do.
    run::Workspace workspace(const std::string& project);
    /// Opens the workspace, and sets the variables that lead the engines to the package cache.
    void move_into(run::Workspace& workspace);
    /// Makes the caches' folders, and remembers the places with the marked folders that were made
    /// in them.
    void settle(const place::Folders& marked);
    /// Sets the job counts and the limits.
    void apply_to(run::Settings& settings) const;
    /// Keeps for the next run what this one measured, and the job count that it had to go down to.
    void learn_from(const run::Stages& stages, const run::Context& context);

    const Path feedstock;
    const std::string name;
    place::History history;
    place::LocalDisks disks;
    place::Request request;
    /// "--need", "resources.disk", "the last run" or "a guess".
    std::string need_source;
    place::Placement placement;

    const os::Memory machine_memory = os::memory();
    place::JobRequest job_request;
    place::JobCount job_count;
    /// The spec's memory figures, as the history notes them.
    std::string resources;
    Strings warnings;

private:
    /// A build root that the user named always counts as room.
    bool has_room() const;
    /// A history that cannot be written is only a warning.
    void save_history() const;
    void ask_for_folders(const MachineOptions& options);
    void choose_folders(const MachineOptions& options, const spec::Resources& spec_resources);
    void count_jobs(const MachineOptions& options, const spec::Resources& spec_resources);

    bool memory_is_given_ = false;
};

} // namespace megabuild::cli
