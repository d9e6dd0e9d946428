#pragma once

#include "run/context.hpp"

/// A folder of plain files in which a build passes its state to one on another machine.
namespace megabuild::run {

struct Handover {
    Path folder;
    std::string project;
    /// Where its tree and its objects were compiled, and the only place where they serve. Empty if
    /// it has neither.
    Path build_folder;
    /// A checksum for each of its files, by path from the folder.
    std::map<std::string, std::string> files;
    /// Its packages that have passed their tests.
    Strings tested;
};

/// The handover in a folder, or those in its subfolders. Throws InputError if there is none, or one
/// is damaged.
std::vector<Handover> read_handovers(const Path& folder);

/// Says why a job's core cannot serve this checkout, or nothing.
using CoreCheck = std::function<std::string(const std::string& job, const TreeRecord& tree)>;

/// Makes the handovers' work this build's own. Throws InputError, before any change, if it is for
/// another project, job, core or build folder.
void take_over(const std::vector<Handover>& handovers, const Strings& jobs, const CoreCheck& check,
               Context& context);

struct HandoverParts {
    bool trees = false;
    bool compiler_cache = false;
    /// The pinning of a spec that has one, since the latest may change in the middle of a chain.
    Path pinning;
};

/// The pinning that came with the handovers in a folder. Empty if none did.
Path handed_pinning(const Path& folder);

/// Throws InputError if the folder holds anything but an earlier handover.
void check_handover_folder(const Path& folder);
/// Writes the packages of these jobs, with their records.
void hand_over(const Path& folder, const Strings& jobs, const HandoverParts& parts,
               Context& context);

} // namespace megabuild::run
