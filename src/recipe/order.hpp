#pragma once

/// The order in which a recipe's outputs can be built, for both kinds of recipe.

#include "base/error.hpp"
#include "base/text.hpp"

#include <map>
#include <set>

namespace megabuild::recipe {

/// The outputs of one name, over all variants.
struct Vertex {
    std::string name;
    Position position;
    std::set<std::string> needs;
    /// Tools for the build machine, which an earlier release can supply if they close a cycle.
    std::set<std::string> prefers;
};

using Graph = std::vector<Vertex>;

/// The names, each after those that it needs, and otherwise as they stand. Throws InputError with
/// `hint` on a cycle.
Strings order_by_needs(const Graph& graph, const std::string& platform, const std::string& hint);

/// The place of each name in a list that repeats none.
std::map<std::string, std::size_t> places_of(const Strings& names);

} // namespace megabuild::recipe
