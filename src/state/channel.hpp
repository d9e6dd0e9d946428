#pragma once

#include "state/digests.hpp"
#include "state/journal.hpp"
#include "state/output_files.hpp"
#include "state/workspace.hpp"

namespace megabuild::state {

/// The output folder as a conda channel. A package waits in the build folder until it is published.
/// Packages are named by their path in the channel, such as "linux-64/a-1-0.conda". Each step
/// leaves a channel that installs, wherever it is cut short.
class Channel {
public:
    Channel(const Workspace& workspace, Journal& journal, OutputFiles& files, Digests& digests)
        : workspace_(workspace), journal_(journal), files_(files), digests_(digests) {}

    /// It is in the channel, as the journal records it.
    bool is_published(const std::string& package) const;
    /// The recorded package's file, published or not.
    std::optional<Path> find(const std::string& package) const;
    /// The same for one that was there when the stages were planned. Throws Failure if it no longer
    /// is.
    Path file_of(const std::string& package) const;

    /// Moves a new package's file among those that wait, in place of any of that name.
    void accept(const std::string& package, const Path& file, PackageRecord record);
    void publish(const std::string& package);
    /// Publishes each package that has passed its test, as have all that the test installed.
    void publish_tested();
    /// Moves a package back among those that wait.
    void hold(const std::string& package);
    /// Removes a package of ours for a job, and holds those of that job which were tested with it.
    /// A file of that name that is not ours is moved aside.
    void withdraw(const std::string& package, const std::string& job);
    /// Withdraws a job's packages of these releases that no recorded build lists.
    void withdraw_unlisted(const std::string& job, const Strings& releases);

    /// Makes each index agree with the files and the journal. Entries of others' packages stay.
    void index_all();
    /// Makes a channel of some recorded packages in an empty folder.
    void copy_into(const Path& folder, const Strings& packages,
                   void (*place)(const Path& from, const Path& to) = link_or_copy) const;

private:
    void index(const std::string& platform, const std::string& leaving_out = "");
    bool has_recorded_content(const std::string& package, const Path& file) const;

    const Workspace& workspace_;
    Journal& journal_;
    OutputFiles& files_;
    Digests& digests_;
};

} // namespace megabuild::state
