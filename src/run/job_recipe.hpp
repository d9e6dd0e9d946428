#pragma once

#include "run/context.hpp"
#include "run/rattler.hpp"
#include "spec/generated.hpp"

namespace megabuild::run {

/// One job of a spec as the engine gets it: a private copy of the generated recipe, with this job's
/// variants alone.
class JobRecipe {
public:
    JobRecipe(const spec::Spec& spec, plan::Job job, Context& context, const Path& engine_program);

    /// Writes the recipe folder. With `only`, the variants are narrowed to those of these outputs.
    void write(const Path& folder, const spec::Overrides& overrides,
               const std::vector<recipe::Output>& only = {}) const;
    /// The engine's view of each package, by its path in the channel. A recipe that it refuses is
    /// an InputError.
    nlohmann::json render() const;
    /// What the core's requirements, under "core", and each of these bindings would be solved to
    /// today.
    std::map<std::string, Solve> solve(const std::vector<recipe::Output>& bindings,
                                       const TreeRecord& tree) const;

    /// The overrides of a real build. For bindings, they pin what the core was compiled with.
    spec::Overrides overrides(const std::string& tree_id) const;
    spec::Overrides bindings_overrides(const recipe::Output& output, const TreeRecord& tree) const;
    /// Makes the engine's channel hold the core's package, so that it is not built again, or else
    /// nothing.
    void stock_channel(const Path& folder, bool with_core) const;

    /// An output's path in the channel.
    std::string package(const recipe::Output& output) const;
    const recipe::Output& core() const { return job.outputs.front(); }

    const spec::Spec& spec;
    const plan::Job job;
    const std::string name;
    rattler::Engine engine;

private:
    Context& context_;
};

/// The files that the user keeps in a generated recipe's folder, by path from it.
Strings users_recipe_files(const Path& feedstock);

} // namespace megabuild::run
