#pragma once

#include "engine/output.hpp"
#include "plan/job.hpp"
#include "spec/spec.hpp"

/// A job as stages and the edges between them. Nothing here touches the disk or starts a program.
namespace megabuild::graph {

enum class StageKind {
    /// The packages of a spec.
    core,
    bindings,
    metapackage,
    suite,
    /// An item of a spec's `packages`.
    package,
    /// One output of a hand-written recipe that has several.
    output,
    /// All that a hand-written recipe's job builds.
    job,
    test,
};

/// As the report spells it.
std::string_view kind_name(StageKind kind);

/// A compile needs a lane, since sccache only hits at the same path. Tests run beside them.
enum class Pool { compile, test };

struct StageId {
    std::string job;
    /// Unique within the job, such as "bindings 3.12".
    std::string name;

    std::string title() const { return job + " " + name; }
};

/// A stage's place in its graph.
using Index = std::size_t;
using Indexes = std::vector<Index>;
using Variant = std::map<std::string, std::string>;

/// One command of an engine: it builds a package, or tests one.
struct Stage {
    StageId id;
    StageKind kind = StageKind::test;
    Pool pool = Pool::test;

    /// It runs after all of `needs` succeeded, and after `needs_one_of` all ended and one of them
    /// succeeded. Both point only at earlier stages.
    Indexes needs, needs_one_of;
    /// The builds whose packages it is given. A new one among them makes it run again.
    Indexes uses;
    /// Builds whose packages a test is also given, if they are finished.
    Indexes may_use;
    /// For a test, the build whose packages it tests. That one is among `uses`.
    Index subject = 0;

    /// For a build: its name in the journal, which stays when other variants come or go.
    std::string key;
    /// Its part of the rendered recipe. A test has only the `package`.
    engine::Output output;
    /// The values to which the job's variants are narrowed for it.
    Variant variant;
    /// It compiles `output.tree` if that is stale. The tree's other stages come after it.
    bool makes_tree = false;
    /// Its environments must hold the very packages that this tree was compiled with.
    std::string pinned_to_tree;
    /// In a spec's job, the packages that its recipe holds: its own, then those that it pins.
    Indexes spec_packages;
    /// It is built for one Python, or from a package that is.
    bool follows_python = false;
    /// Its package only makes the engine compile the tree, and is thrown away.
    bool keeps_tree_only = false;
};

struct Graph {
    std::string job;
    std::vector<Stage> stages;
    /// For each tree, by name, the values that all of its outputs share.
    std::map<std::string, Variant> tree_variants;
    /// The versions and build numbers of its packages.
    Strings releases;
    /// The key of every build that the job can have, so that one with another key is left over from
    /// an earlier recipe. Absent where such a build stays valid.
    std::optional<Strings> all_keys;
};

/// A `Stage::key`, from a package's name and a text that holds its variant.
std::string build_key(const std::string& name, const std::string& values);

/// A graph with no stages yet, for all outputs of a job.
Graph empty_graph(const std::string& job, const std::vector<engine::Output>& outputs);
/// Adds a build, which needs the builds that it uses.
Index add_build(Graph& graph, Stage build);
/// Adds the test of a build, which needs the builds that it uses.
Index add_test(Graph& graph, Index subject, Indexes uses);

/// Whether two values of a variant key are the same. An engine may spell `True` as `true`.
bool same_value(const std::string& left, const std::string& right);
/// The job with only the variants that agree with these values.
plan::Job narrowed(plan::Job job, const Variant& variant);

} // namespace megabuild::graph
