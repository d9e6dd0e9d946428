#pragma once

#include "base/file_set.hpp"
#include "ci/provider_files.hpp"
#include "cli/commands.hpp"
#include "project/project.hpp"

namespace megabuild::cli {

/// `ci` of the spec, or else `megabuild` of `conda-forge.yml`.
ci::Settings ci_settings(const project::Project& project);

/// Decides which of a feedstock's CI files a rerender writes, removes or leaves to their owners.
class CiFiles {
public:
    CiFiles(const project::Project& project, const RerenderOptions& options);

    /// Returns the warnings.
    Strings add_to(FileSet& files, const std::vector<plan::Job>& jobs) const;
    /// For after the files are written.
    void make_script_executable() const;
    /// The files that this rerender or an earlier one may have removed.
    Strings removable_paths() const;
    /// Whether `skip_render` keeps a file.
    bool is_skipped(const std::string& path) const;

private:
    /// False with `--no-ci`, and while conda-smithy's files are there and not adopted.
    bool are_written() const { return !options_.no_ci && (is_adopted_ || !has_smithy_files_); }
    ci::PipelineInputs pipeline_inputs(const std::vector<plan::Job>& jobs) const;
    ci::Texts own_templates() const;
    void remember_options(FileSet& files) const;

    const project::Project& project_;
    const RerenderOptions& options_;
    plan::ForgeSettings forge_;
    bool has_smithy_files_ = false, is_adopted_ = false;
    /// From this or an earlier `--tool-source`.
    std::string tool_source_;
};

} // namespace megabuild::cli
