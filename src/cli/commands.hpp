#pragma once

#include "base/text.hpp"
#include "project/options.hpp"
#include "run/options.hpp"

/// Each command's flags and its entry. An entry prints the result and returns an ExitStatus. It
/// throws for an error, which `main` prints.
namespace megabuild::cli {

enum ExitStatus { done = 0, failed = 1, bad_input = 2, out_of_time = 75 };

/// What every command that reads a feedstock takes.
struct FeedstockOptions : project::Options {
    bool json = false;
};

struct MatrixOptions : FeedstockOptions {
    Strings only;
    std::string explain;
    bool wide = false;
};

struct CompareOptions : FeedstockOptions {
    /// The feedstock with the hand-written recipe, if that is another folder.
    std::string old_folder;
};

struct GenerateOptions : FeedstockOptions {
    bool check = false;
};

struct RerenderOptions : GenerateOptions {
    /// Empty, "auto" or "edit".
    std::string commit;
    std::string tool_source;
    bool adopt = false;
    bool no_ci = false;
    bool diff = false;
};

struct PlaceOptions : FeedstockOptions, place::Options {
    /// The shell or CI service to print variables for.
    std::string format;
};

struct CleanOptions : FeedstockOptions {
    std::string build_root;
    bool all = false;
    bool dry_run = false;
};

struct BuildOptions : run::Options {
    bool json = false;
};

struct ShellOptions : run::Options {
    /// Empty for the stage that failed last.
    std::string stage_name;
    std::string patch_name;
    /// Empty for a shell.
    Strings command;
};

struct LintOptions : FeedstockOptions {
    Strings ignored;
    /// Warnings fail too.
    bool strict = false;
    bool fix = false;
    /// Whether conda-forge's house rules apply. Absent if the feedstock decides.
    std::optional<bool> conda_forge;
};

struct DiagnoseOptions {
    /// A file, or "-" for standard input.
    std::string log;
    std::string folder = ".";
    bool json = false;
};

struct CiOptions {
    /// "place", "run", "upload" or "local".
    std::string step;
    Strings build_flags;
};

int ci_job_step(const CiOptions& options);
int initialise(const FeedstockOptions& options);
int compare(const CompareOptions& options);
int print_schema();
int matrix(const MatrixOptions& options);
int generate(const GenerateOptions& options);
int rerender(const RerenderOptions& options);
int build(const BuildOptions& options);
int shell(const ShellOptions& options);
int place_folders(const PlaceOptions& options);
int clean(const CleanOptions& options);
int diagnose(const DiagnoseOptions& options);
int lint(const LintOptions& options);

} // namespace megabuild::cli
