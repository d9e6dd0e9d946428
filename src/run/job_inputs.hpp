#pragma once

#include "run/job_recipe.hpp"

#include <memory>

namespace megabuild::run {

/// What one job's tree and packages are made from, as things stand.
class JobInputs {
public:
    JobInputs(const JobRecipe& recipe, Context& context);
    ~JobInputs();

    /// Each call looks at the files again, so an edit during a build shows.
    Fingerprint of_tree();
    Fingerprint of_package(const recipe::Output& output);

    /// `difference`, with the names of the source files that changed where they are known.
    std::string tree_difference(const Fingerprint& recorded);
    /// Keeps the source's present state, for a later `tree_difference`.
    void remember_source();

    /// The part of a stage's solve in which a change calls for a rebuild: what it `used`, and what
    /// it asked for.
    Solve watched_for_tree(const Solve& solve, const Solve& used) const;
    Solve watched_for_package(const recipe::Output& output, const Solve& solve,
                              const Solve& used) const;

private:
    const nlohmann::json& rendered(const recipe::Output& output) const;
    const nlohmann::json& staging() const;
    Manifest source();
    Manifest files_named_by(const std::string& section, const std::string& kind);

    const JobRecipe& recipe_;
    Context& context_;
    std::unique_ptr<nlohmann::json> rendered_;
};

} // namespace megabuild::run
