#pragma once

#include "base/yaml.hpp"

#include <functional>

/// Lists as `recipe.yaml` has them: an item may be an if/then/else, and one item may stand for a
/// list of one.
namespace megabuild::spec {

using Items = std::vector<yaml::Node>;

bool is_conditional(const yaml::Node& node);
Items items_of(const yaml::Node& list);
/// The items of every branch.
Items leaves_of(const yaml::Node& list);
/// The list with each item replaced by any number of others, under the same conditions.
Items replace_leaves(const yaml::Node& list,
                     const std::function<Items(const yaml::Node&)>& replace);
/// A conditional item, or nothing if there are no items.
Items only_if(const std::string& condition, Items items);
Items concatenated(const std::vector<Items>& lists);

} // namespace megabuild::spec
