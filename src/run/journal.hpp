#pragma once

#include "base/files.hpp"
#include "base/text.hpp"

#include <map>

namespace megabuild::run {

/// A digest of each thing that a result was made from, by a name that can explain a rebuild: "the
/// source".
using Fingerprint = std::map<std::string, std::string>;

/// Why a result has to be made again, or nothing.
std::string difference(const Fingerprint& recorded, const Fingerprint& now);

/// Stands for the inputs of a stage during which they were edited, and so matches none.
Fingerprint edited_while_building();

struct Dependency {
    std::string version, build, sha256;

    bool operator==(const Dependency&) const = default;
};

/// Packages by environment ("build" or "host") and name.
using Solve = std::map<std::string, std::map<std::string, Dependency>>;

/// How `now` departs from the packages in `recorded`, or nothing.
std::string difference(const Solve& recorded, const Solve& now);

/// A compiled core, which the engine keeps as a tree.
struct TreeRecord {
    Fingerprint inputs;
    /// New with each compile, so that no package outlives the core that it was built on.
    std::string id;
    /// The name of its folder in the engine's cache.
    std::string folder;
    /// The packages whose files it was compiled with, and those together with its direct
    /// requirements.
    Solve used, watched;
};

struct PackageRecord {
    std::string project, job, stage;
    /// Version and build number. A rebuild replaces the packages of its own release only.
    std::string release;
    Fingerprint inputs;
    std::string tree_id;
    Solve watched;
    std::string sha256;
    /// Its entry for `repodata.json`, as JSON.
    std::string index_entry;
};

std::string release_of(const std::string& version, long long build_number);

/// A finished job of a hand-written recipe.
struct JobRecord {
    Fingerprint inputs;
    Strings packages;
};

/// What was built from what. A record counts only while its file is there, with the right checksum.
class Journal {
public:
    /// A damaged file gives an empty journal, and a newer format an InputError.
    explicit Journal(Path file);
    void save() const;

    bool was_damaged = false;
    /// By project and job.
    std::map<std::string, TreeRecord> trees;
    /// By path in the channel.
    std::map<std::string, PackageRecord> packages;
    /// By project, job and a digest of its variants.
    std::map<std::string, JobRecord> jobs;

private:
    Path file_;
};

} // namespace megabuild::run
