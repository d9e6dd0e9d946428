#pragma once

#include "run/job_inputs.hpp"

namespace megabuild::run {

/// What a job has to do, and why. An empty reason means that there is nothing to do.
struct Needs {
    /// To compile the core.
    std::string tree;
    /// To build each package, by its path in the channel.
    std::map<std::string, std::string> packages;
};

/// Compares the journal with the inputs, the files that are there and, unless told not to, a fresh
/// solve.
Needs find_needs(const JobRecipe& recipe, JobInputs& inputs,
                 const std::vector<recipe::Output>& selected, Context& context);

/// The journal's key for a job's tree.
std::string tree_key(const JobRecipe& recipe);

} // namespace megabuild::run
