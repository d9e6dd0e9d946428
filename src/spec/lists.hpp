#pragma once

#include "base/yaml.hpp"

#include <functional>

/// Lists as `recipe.yaml` has them: an item may be an if/then/else, and one item may stand for a
/// list of one.
namespace megabuild::spec {

/// The items of a list, each a value or an if/then/else.
using Items = std::vector<yaml::Node>;

/// Whether the node is an if/then/else.
bool is_conditional(const yaml::Node& node);
/// A list's items, with conditions left as they are. Null has none.
Items items_of(const yaml::Node& list);
/// The items of every branch.
Items leaves_of(const yaml::Node& list);
Items leaves_of(const Items& items);
/// The list with each item replaced by any number of others, under the same conditions.
Items replace_leaves(const yaml::Node& list,
                     const std::function<Items(const yaml::Node&)>& replace);
Items replace_leaves(const Items& items, const std::function<Items(const yaml::Node&)>& replace);
/// A conditional item, or nothing if there are no items.
Items only_if(const std::string& condition, Items items);
/// The lists' items, one list after another.
Items concatenated(const std::vector<Items>& lists);

} // namespace megabuild::spec
