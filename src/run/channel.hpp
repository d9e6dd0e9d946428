#pragma once

#include "run/digests.hpp"
#include "run/journal.hpp"
#include "run/workspace.hpp"

namespace megabuild::run {

/// The part of `repodata.json` that lists a package's file.
std::string index_section(const std::string& file);

/// The output folder as a conda channel, which a package enters only after its test. Packages are
/// named by their path in it, such as "linux-64/a-1-0.conda". Each step leaves a channel that
/// installs, wherever it is cut short.
class Channel {
public:
    Channel(const Workspace& workspace, Journal& journal, Digests& digests)
        : workspace_(workspace), journal_(journal), digests_(digests) {}

    /// It is in the channel, as the journal records it.
    bool is_published(const std::string& package) const;
    /// The recorded package's file, tested or not.
    std::optional<Path> find(const std::string& package) const;
    /// The same for one that was there when the stages were planned. Throws Failure if it no longer
    /// is.
    Path file_of(const std::string& package) const;

    /// Takes a new package into the untested ones. Its checksum and index entry are added to
    /// `record`.
    void accept(const std::string& package, const Path& indexed_channel, PackageRecord record);
    void publish(const std::string& package);
    /// Moves a package back among the untested ones.
    void hold(const std::string& package);
    /// Removes a package of ours. A file of that name that is not ours is moved aside, never
    /// removed.
    void withdraw(const std::string& package);
    /// Withdraws the recorded packages that `is_outdated` picks.
    void withdraw_if(const std::function<bool(const PackageRecord&)>& is_outdated);

    /// Makes each index agree with the files and the journal. Entries of others' packages stay.
    void index_all();

    /// What the user should be told.
    Strings notices;

private:
    void index(const std::string& platform, const std::string& leaving_out = "");
    bool has_recorded_content(const std::string& package, const Path& file) const;

    const Workspace& workspace_;
    Journal& journal_;
    Digests& digests_;
};

} // namespace megabuild::run
