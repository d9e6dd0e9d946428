// A rerender brings a feedstock's generated files up to date: a spec's recipe, the job files, the
// providers' files and the README's table. It writes all of them or none, and never replaces or
// removes a file that a generator did not make.
#pragma once

#include "project/project.hpp"
#include "rerender/commit.hpp"
#include "rerender/draft.hpp"
#include "rerender/options.hpp"

namespace megabuild::rerender {

/// One rerender of one feedstock, in steps between which the caller can print.
class Rerender {
public:
    /// Reads the feedstock and works out its files, but writes nothing. Throws InputError.
    Rerender(const project::Options& feedstock, const Options& options);

    /// Writes the files, unless this is a check. Returns what changed, or would.
    std::vector<FileSet::Change> write() const;
    /// Commits what was written, if that was asked for, and says what the commit leaves out.
    /// `tool` is megabuild's name and version, for the message. Throws Failure if git does.
    void commit(const std::string& tool) const;

    const project::Project& project() const { return project_; }
    const project::PinningFile& pinning() const { return project_.pinning; }
    const std::vector<plan::Job>& jobs() const { return jobs_; }
    const Draft& draft() const { return draft_; }

private:
    Options options_;
    std::optional<Committer> committer_;
    project::Project project_;
    std::vector<plan::Job> jobs_;
    Draft draft_;
};

/// What `rerender --check` would report for a project that has been read already, but for the
/// spec itself.
std::vector<FileSet::Change> pending_changes(const project::Project& project,
                                             const std::vector<plan::Job>& jobs);

} // namespace megabuild::rerender
