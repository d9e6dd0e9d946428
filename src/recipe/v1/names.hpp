#pragma once

/// The variables and functions that a `recipe.yaml` can use. They take and refuse the same
/// arguments as rattler-build's.

#include "jinja/scope.hpp"
#include "recipe/conda_functions.hpp"

namespace megabuild::recipe::v1 {

/// A `pin_subpackage` or `pin_compatible`. It travels through templates as text, until the outputs
/// are known.
struct Pin {
    std::string name;
    bool is_subpackage = false;
    bool exact = false;
    std::string lower_bound, upper_bound, build;

    std::string encoded() const;
    /// Nothing for an ordinary requirement.
    static std::optional<Pin> decode(const std::string& requirement);
};

/// The platform flags and the functions of `recipe.yaml`. `compiler` and the like read keys through
/// `lookup`.
jinja::Scope built_in_names(const Setting& setting, const Lookup& lookup);

/// The build variables that a variant key of the same name overrides. Such a key always counts as
/// used.
Strings build_variables(const std::string& platform);

} // namespace megabuild::recipe::v1
