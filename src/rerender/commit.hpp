// `rerender --commit`. The commit holds what a rerender makes and nothing of the user's: no other
// file of `.ci_support/`, nothing else that is staged, and of the README only the table.
#pragma once

#include "rerender/draft.hpp"
#include "rerender/repository.hpp"

#include <functional>

namespace megabuild::rerender {

/// Makes the commit for one feedstock.
class Committer {
public:
    /// Throws InputError if no commit could be made, so that this is known before a file changes.
    explicit Committer(const Path& folder);

    /// Gives the message for what the commit changes in `.ci_support/`.
    using Wording = std::function<std::string(const std::vector<FileSet::Change>&)>;

    /// Commits a draft that has been written, with what earlier rerenders left uncommitted. With
    /// `edit`, the user's editor opens the message first. False if there was nothing to commit.
    bool commit(const Draft& draft, const Wording& wording, bool edit) const;

    /// The spec, migrations and templates that shape the generated files and that no commit has.
    Strings uncommitted_inputs() const;

private:
    /// Brings our files, and only those, up to date in the index of `git`.
    void stage(const Repository& git, const Draft& draft) const;

    Path folder_;
    Repository repository_;
    /// Before the rerender, the spec differed from the last commit.
    bool is_spec_edited_;
};

} // namespace megabuild::rerender
