#pragma once

/// What passes between the two steps of reading a `recipe.yaml`: each output is evaluated alone,
/// and then they are linked by their pins.

#include "recipe/reader.hpp"
#include "recipe/v1/field.hpp"

namespace megabuild::recipe::v1 {

/// An output evaluated for one variant, before its pins and its build string are known.
struct Draft {
    /// Its requirements hold encoded pins.
    Output output;
    Strings run_exports;
    /// The staging output that it inherits, for the same variant.
    std::optional<Output> staging;
    /// The keys that it uses only because its staging output does. Linking fills this.
    variant::Keys inherited_keys;
    /// `build.string`, or null for the default.
    const Field* build_string = nullptr;
    std::shared_ptr<const std::map<std::string, jinja::Value>> context;
};

/// Orders the drafts, resolves their pins, gives them build strings, and drops those that repeat a
/// package.
Rendering link(std::vector<Draft> drafts, const Setting& setting);

/// A variant value with the type that templates and the hash see.
jinja::Value typed_value(const variant::Config& config, const std::string& key,
                         const std::string& text);

} // namespace megabuild::recipe::v1
