#pragma once

#include "base/files.hpp"
#include "base/text.hpp"

#include <map>

/// The two files that pass between `megabuild build` and the stage script of a generated recipe.
/// `templates/megabuild_stage/protocol.py` has the same fields, and a unit test holds it to them.
namespace megabuild::spec {

/// Written into both files, and checked by the side that reads. Raise it with any change of a
/// field.
constexpr int stage_format_version = 4;

/// What `build` tells a stage. It changes from run to run, and so cannot be in the recipe.
struct StageSettings {
    /// Variables that have to reach the compilers through the engine's isolation.
    std::map<std::string, std::string> environment;
    /// The program through which each compiler is run, which is sccache.
    Path launcher;
    /// The engine should restore the tree, so a script that starts to compile it must fail.
    bool tree_is_built = false;
    /// A folder that the script copies as its source, in place of the engine.
    Path source;
    /// Where the source and the build tree are parked between stages.
    Path parked_tree;
    /// How the paths start that the engine must still find after that, for the core's package.
    Strings packaged_sources;
    /// Where a used copy may be waiting, and where the script leaves its build environment.
    Path spares;
    /// Where the core's objects are kept from one run to the next.
    Path kept_objects;
    /// Where the script writes its StageReport.
    Path report;
    /// For messages: each package's file and line in the spec, by its name. In the recipe, an
    /// edited comment would change them, and so compile the core again.
    std::map<std::string, std::string> places;
};

/// What a stage tells `build`, also when it fails.
struct StageReport {
    /// Objects built, and those among them that the tree already had.
    long long compiles = 0, recompiles = 0;
    /// Objects of the last run that needed no compile.
    long long reused = 0;
    /// Seconds by object.
    std::map<std::string, double> slowest_files;
    /// The packages whose files the compile read, by environment ("build" or "host").
    std::map<std::string, Strings> used;
    /// The packages of the host environment that need Python.
    Strings python_bound;
    /// Files that the stage installed and did not package, by path from the prefix. Not here are
    /// those that a `!` glob names, those that a dependency owns, and the core's in site-packages.
    Strings left_out;
};

/// The script finds this file by `Overrides::settings_file`. An empty path turns its feature off.
void write_stage_settings(const Path& file, const StageSettings& settings);
/// An empty report if the script wrote none. Throws Failure for one of another version.
StageReport read_stage_report(const Path& file);

} // namespace megabuild::spec
