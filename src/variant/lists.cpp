#include "variant/lists.hpp"

namespace megabuild::variant {

const Values* Lists::find(const std::string& key) const {
    if (const auto found = own.find(key); found != own.end()) return &found->second;
    if (!shared) return nullptr;
    const auto found = shared->find(key);
    return found == shared->end() ? nullptr : &found->second.values;
}

const Values& Lists::at(const std::string& key) const {
    const Values* values = find(key);
    if (!values) throw std::out_of_range("no variant key is named '" + key + "'");
    return *values;
}

bool Lists::has_key_starting_with(const std::string& prefix) const {
    const auto has_one = [&](const auto& lists) {
        const auto first = lists.lower_bound(prefix);
        return first != lists.end() && first->first.starts_with(prefix);
    };
    return has_one(own) || (shared && has_one(*shared));
}

Strings Lists::keys_starting_with(const std::string& prefix) const {
    Strings keys;
    const auto add = [&](const auto& lists) {
        for (auto at = lists.lower_bound(prefix);
             at != lists.end() && at->first.starts_with(prefix); ++at)
            keys.push_back(at->first);
    };
    add(own);
    if (shared) add(*shared);
    return keys;
}

} // namespace megabuild::variant
