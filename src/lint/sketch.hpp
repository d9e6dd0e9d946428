#pragma once

#include "lint/subject.hpp"

/// A recipe read once for all its variants, so that a check also sees the lines of platforms that
/// are not built. Selectors and `if` keep every branch, and of a `{% if %}` on the variant the
/// first is kept. Templates are filled in as far as the recipe alone allows. What is left starts
/// with `$`:
/// `$compiler(c)`, `$stdlib(c)`, `$pin_subpackage(NAME)`, `$pin_compatible(NAME)`, `$cdt(NAME)`,
/// and
/// `$unknown` for a value that the variant or the build decides.
namespace megabuild::lint {

using Nodes = std::vector<const yaml::Node*>;

/// The top level of a recipe, or one of its outputs.
struct Section {
    const yaml::Node* node;
    bool is_top = false;

    const yaml::Node& operator[](std::string_view key) const { return (*node)[key]; }
    /// Of the package, or null.
    const yaml::Node& name() const;
    /// The items of one of its lists, such as "host".
    Nodes requirements(std::string_view list) const;
};

/// The recipe's tree, with the positions of `Subject::recipe`. Null if it cannot be read.
yaml::Node sketch_of(const Subject& subject);
/// The top level, and then each output. They point into `root`.
std::vector<Section> sections_of(const yaml::Node& root);

/// The items of a list, with both branches of each `if`. Any other value is a list of one.
Nodes items_of(const yaml::Node& list);
/// Every scalar at any depth, but for the conditions of `if`.
Nodes scalars_in(const yaml::Node& node);
/// The first requirement on that package, or null.
const yaml::Node* item_for(const Nodes& requirements, std::string_view package);
/// Whether the text is the same in every variant.
bool is_known(const yaml::Node& node);
/// A map's entry with that key, or null.
const yaml::Entry* entry_of(const yaml::Node& map, std::string_view key);

} // namespace megabuild::lint
