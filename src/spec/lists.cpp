#include "spec/lists.hpp"

#include "base/yaml_writer.hpp"

namespace megabuild::spec {
namespace {

yaml::Node branch(Items items) {
    return items.size() == 1 && items[0].is_scalar() ? std::move(items[0])
                                                     : yaml::sequence(std::move(items));
}

} // namespace

bool is_conditional(const yaml::Node& node) {
    return node.find("if") != nullptr;
}

Items items_of(const yaml::Node& list) {
    return list.is_sequence() || list.is_null() ? list.items : Items{list};
}

Items leaves_of(const yaml::Node& list) {
    return leaves_of(items_of(list));
}

Items leaves_of(const Items& items) {
    Items leaves;
    replace_leaves(items, [&](const yaml::Node& leaf) {
        leaves.push_back(leaf);
        return Items();
    });
    return leaves;
}

Items replace_leaves(const yaml::Node& list,
                     const std::function<Items(const yaml::Node&)>& replace) {
    return replace_leaves(items_of(list), replace);
}

Items replace_leaves(const Items& items, const std::function<Items(const yaml::Node&)>& replace) {
    std::vector<Items> parts;
    for (const auto& item : items) {
        if (!is_conditional(item)) {
            parts.push_back(replace(item));
            continue;
        }
        Items then = replace_leaves(item["then"], replace),
              otherwise = replace_leaves(item["else"], replace);
        if (then.empty())
            parts.push_back(only_if("not (" + item["if"].text + ")", std::move(otherwise)));
        else
            parts.push_back({yaml::map({{"if", item["if"]},
                                        {"then", branch(std::move(then))},
                                        {"else", branch(std::move(otherwise))}})});
    }
    return concatenated(parts);
}

Items only_if(const std::string& condition, Items items) {
    if (items.empty()) return {};
    return {yaml::map({{"if", yaml::string(condition)}, {"then", branch(std::move(items))}})};
}

Items concatenated(const std::vector<Items>& lists) {
    Items all;
    for (const auto& list : lists) all.insert(all.end(), list.begin(), list.end());
    return all;
}

} // namespace megabuild::spec
