#pragma once

#include "base/files.hpp"
#include "state/fingerprint.hpp"

/// The journal records what was built from what, and which packages are megabuild's own.
namespace megabuild::state {

/// Names a tree or a build.
struct Key {
    std::string project, job, name;

    auto operator<=>(const Key&) const = default;
};

/// What a staging output compiled.
struct TreeRecord {
    Fingerprint inputs;
    /// New with each compile, so that no package outlives the tree that it was built in.
    std::string id;
    std::string engine_version;
    /// Its environments, with only the packages in which a change calls for a rebuild.
    std::vector<engine::Environments> watched;
    /// The packages whose files it was compiled with, where its script tells.
    engine::Solve used;
    /// Files that its script installed and did not keep.
    Strings left_out;
};

/// A finished build stage.
struct BuildRecord {
    Fingerprint inputs;
    /// The tree that it started from, or empty.
    std::string tree_id;
    /// The `contents_id` of each sibling that it was given, by the name in that one's Key.
    std::map<std::string, std::string> built_on;
    engine::Environments watched;
    /// By their paths in the channel.
    Strings packages;
    /// A digest of the inputs that do not depend on the job. Two jobs can make the same package,
    /// and each accepts the other's copy only if this agrees.
    std::string origin;
    /// Files that it installed and did not package.
    Strings left_out;

    /// Equal for two builds that give the same files and dependencies.
    std::string contents_id() const;
};

/// A package's file that megabuild made. The record counts only while the checksum is right.
struct PackageRecord {
    std::string project, job, release, sha256;
    /// Its entry for `repodata.json`, as JSON.
    std::string index_entry;
    /// That of its build. Empty for a package from a journal of format 1.
    std::string origin;
    /// The checksum of each package that its test installed, its own too. Empty until it passes.
    std::map<std::string, std::string> tested_with;
};

struct Records {
    std::map<Key, TreeRecord> trees;
    std::map<Key, BuildRecord> builds;
    /// By path in the channel.
    std::map<std::string, PackageRecord> packages;
    bool was_damaged = false;

    /// Its test passed, with the very packages that are recorded now.
    bool is_tested(const std::string& package) const;
};

class Journal : public Records {
public:
    /// A damaged file gives an empty journal, and a newer format an InputError. Of format 1 the
    /// packages are kept, and none of the fingerprints, which missed some inputs.
    explicit Journal(Path file);
    void save() const;

private:
    Path file_;
};

} // namespace megabuild::state
