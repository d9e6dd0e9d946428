#pragma once

#include "base/text.hpp"

#include <map>

/// What an engine says of a recipe and of what it built, as plain values. Where these differ from
/// the planner's predictions, these are right.
namespace megabuild::engine {

/// One source of a recipe, with its templates filled in.
struct Source {
    enum class Kind { path, git, download };

    Kind kind = Kind::download;
    /// A path, which may start at the recipe's folder, or an address.
    std::string location;
    /// For git: a commit or a full or short name of a reference.
    std::string revision = "HEAD";
    /// For a download: the recipe has its checksum.
    bool has_checksum = false;
    /// For a path: which files of ignore rules the engine follows when it copies it.
    bool follows_gitignore = false, follows_package_ignore = false;
    Strings patches;
    /// For a path: the engine would do nothing but copy it into the work folder.
    bool is_plain_copy = false;
    /// All that the recipe says of it, as JSON.
    std::string description;
};

/// A section of the rendered recipe.
struct Section {
    /// A line for each value. Scripts still hold their templates, which the engine fills in later.
    std::string text;
    /// The paths and globs, from the recipe's folder, of the files that it names.
    Strings files;
};

/// A script, with the sources and environments in which it runs.
struct Work {
    Section build;
    std::string requirements;
    std::vector<Source> sources;
    /// Build requirements that the engine puts into the host environment, and leaves out of its
    /// record of what that was asked for.
    Strings merged_specs;
};

/// The names of the packages that an output asks for.
struct Needs {
    /// In its build and host environments, with those of its staging output.
    Strings build;
    Strings run;
    /// What it makes the packages that are built with it depend on.
    Strings exported;
    /// Outputs that it pins anywhere. The engine builds those first.
    Strings pinned;
    Strings test;
};

/// One package of a recipe, for one variant.
struct Output {
    std::string name;
    /// Its path in a channel, such as "linux-64/a-1-0.conda". Empty if the engine cannot tell yet,
    /// in which case it builds all outputs of a job in one command.
    std::string package;
    /// Version and build number. A rebuild replaces the packages of its own release only.
    std::string release;
    long long build_number = 0;
    std::map<std::string, std::string> variant;
    std::string context;
    Work own;
    /// The name of the staging output whose tree it starts from, or empty, and that one's work.
    std::string tree;
    Work staging;
    Section tests, about;
    /// The files of the source that go into the package, as licences or for its tests. Each of
    /// their paths starts with one of these texts, and none of the texts starts with another.
    Strings packaged_sources;
    /// Globs of the installed files that it leaves out on purpose.
    Strings excluded_files;
    Needs needs;
};

inline std::string release_of(const std::string& version, long long build_number) {
    return version + "-" + std::to_string(build_number);
}

/// The package that a solve chose for a name.
struct Dependency {
    std::string version, build, sha256;

    bool operator==(const Dependency&) const = default;
};

/// Packages by environment ("build" or "host") and name.
using Solve = std::map<std::string, std::map<std::string, Dependency>>;

/// The environments in which a script ran.
struct Environments {
    /// What the solver was asked for, by environment.
    std::map<std::string, Strings> specs;
    Solve solve;
    /// The names that each package depends on, where the engine tells. The journal leaves them out.
    std::map<std::string, Strings> depends;
};

/// A package's file, where an engine left it.
struct Package {
    /// Its path in a channel.
    std::string name;
    std::string file, release, sha256;
    /// Its entry for `repodata.json`, as JSON.
    std::string index_entry;
    Strings depends;
};

} // namespace megabuild::engine
