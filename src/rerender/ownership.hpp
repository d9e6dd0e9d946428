// Tells who made a file of a feedstock. A rerender may replace, remove or commit only what a
// generator made, and a file's name never proves that. The proof is one of these:
//
// - the file starts with a generator's header;
// - a file with such a header calls it (a script) or runs it (a job);
// - it is a job file, which cannot have a header, whose text is in the generators' own form and
//   whose name is the one that they derive from that text.
#pragma once

#include "base/files.hpp"
#include "base/text.hpp"

#include <functional>

namespace megabuild::rerender {

/// Who made a file. `nobody` means that it does not exist.
enum class Owner { nobody, megabuild, smithy, user };

/// Judges the files of one version of a feedstock: the one on disk, or one that git holds.
class Ownership {
public:
    /// Gives a file's bytes by its path from the feedstock, or nothing if there is no such file.
    using Reader = std::function<std::optional<std::string>(const std::string& path)>;

    explicit Ownership(Reader read) : read_(std::move(read)) {}
    /// For the files on disk. A link, a folder and a file past the size limit are the user's.
    static Ownership on_disk(const Path& folder);

    /// Goes by the file's header alone.
    Owner by_header(const std::string& path) const;
    /// Whether megabuild or conda-smithy wrote this file of `.ci_support/` for a job.
    bool is_job_file(const std::string& path) const;
    /// The same for the file of a job that exists today, whose values may have been edited since.
    bool may_replace_job_file(const std::string& path, const std::string& new_text) const;
    /// The files in `.scripts/` that conda-smithy wrote.
    Strings smithy_scripts() const;

private:
    /// Whether a generated CI file runs the job of this name.
    bool is_run_by_generated_ci(const std::string& job) const;
    /// The texts of the CI files that have this owner's header.
    Strings ci_texts_of(Owner owner) const;

    Reader read_;
};

} // namespace megabuild::rerender
