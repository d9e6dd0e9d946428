#pragma once

#include "graph/graph.hpp"

#include <functional>

namespace megabuild::graph {

/// What the outputs of one job need of one another. Outputs go by their places in the list given.
class Siblings {
public:
    /// `places` are those of the outputs in the recipe, by name. Throws InputError if some outputs
    /// cannot be built because each needs another first.
    Siblings(const std::vector<engine::Output>& outputs,
             const std::map<std::string, Position>& places);

    /// An output's own values, with those of the siblings that it pins exactly.
    const Variant& variant(Index output) const { return variants_[output]; }

    /// Given an output and the stages of all that it needs, adds its build and returns that stage.
    using AddBuild = std::function<Index(Index output, const Indexes& uses)>;
    /// Given a build and the builds that its test installs, adds the test.
    using AddTest = std::function<void(Index build, const Indexes& installed)>;
    /// Adds each build in order, and each test as soon as all that it installs has a build.
    void add_stages(const AddBuild& add_build, const AddTest& add_test) const;

private:
    /// For each output that is installed, the words that tell how it comes to be.
    using Installed = std::map<Index, std::string>;

    /// All that a test of the output installs, the output among them.
    std::set<Index> to_test(Index output) const;
    Indexes named(const Strings& names, const Variant& variant) const;
    Installed installed_by(const Strings& names, const Variant& variant, bool with_exports) const;
    void add_pinned_values(Index output);
    void visit(Index output, Indexes& path, const std::map<std::string, Position>& places);
    void require(Index output, Index needed);

    const std::vector<engine::Output>& outputs_;
    std::multimap<std::string, Index> by_name_;
    std::vector<Variant> variants_;
    std::vector<Installed> environments_;
    /// All that must be finished before each output is built, directly or through others.
    std::vector<std::set<Index>> to_build_;
    std::vector<bool> is_visited_;
    /// Each output after all that it needs, and otherwise as they were given.
    Indexes order_;
};

} // namespace megabuild::graph
