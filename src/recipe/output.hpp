#pragma once

/// What a reader knows of one package. Every template in it is already rendered.

#include "base/error.hpp"
#include "base/text.hpp"

#include <map>
#include <memory>

namespace megabuild::recipe {

/// One source's scalar entries under recipe.yaml's names, such as `path`, `git`, `rev`, `url` and
/// `sha256`. Of several mirrors, `url` holds the first.
using Source = std::map<std::string, std::string>;

struct Outline;

/// What only `lint` asks of an output.
struct Details {
    bool has_tests = false;
    /// It is the package that the recipe's top level names, and so has the scripts with default
    /// names.
    bool is_top_level = false;
    Strings license_files;
    /// The build script's variables, as NAME=value, and its commands or file.
    Strings script;
    /// The whole `meta.yaml` as this variant sees it. Null for a `recipe.yaml`.
    std::shared_ptr<const Outline> outline;
};

/// One output of a recipe, rendered for one variant.
struct Output {
    std::string name;
    std::string version;
    /// With the hash that the engine will give it, where that can be known without a solve.
    std::string build_string;
    long long build_number = 0;
    /// Empty, "python" or "generic".
    std::string noarch;
    /// A `staging` output makes a tree for others, and no package.
    bool staging = false;
    /// The staging output whose tree this one starts from.
    std::string inherits;
    /// The variant keys that it uses, with their values.
    std::map<std::string, std::string> variant;
    Strings build_requirements, host_requirements, run_requirements, run_constraints;
    Position position;
    /// Those of the top level or of the staging output that it inherits, then its own.
    std::vector<Source> sources;
    Details details;
};

} // namespace megabuild::recipe
