#include "variant/config.hpp"

#include <unordered_set>

namespace megabuild::variant {

bool Config::varies(const std::string& key) const {
    const Values* list = values.find(key);
    return list && std::ranges::any_of(
                       *list, [&](const Value& value) { return value.text != list->front().text; });
}

bool Config::is_integer(const std::string& key, const std::string& text) const {
    const Values* found = values.find(key);
    return found && std::ranges::any_of(*found, [&](const Value& value) {
               return value.is_integer && value.text == text;
           });
}

const ZipGroup* Config::group_of(const std::string& key) const {
    for (const auto& group : zip_groups)
        if (has_item(group.keys, key)) return &group;
    return nullptr;
}

std::vector<std::size_t> Config::rows(const std::string& key, const Choice& choice) const {
    const Values* found = values.find(key);
    if (!found) return {};

    std::vector<std::pair<const Values*, const std::string*>> conditions;
    const auto require = [&](const std::string& name) {
        const auto chosen = choice.find(name);
        if (chosen != choice.end() && has(name))
            conditions.emplace_back(&values.at(name), &chosen->second);
    };
    if (const ZipGroup* group = group_of(key))
        std::ranges::for_each(group->keys, require);
    else
        require(key);

    std::vector<std::size_t> agreeing;
    for (std::size_t row = 0; row < found->size(); ++row) {
        const auto holds = [row](const auto& condition) {
            return condition.first->at(row).text == *condition.second;
        };
        if (std::ranges::all_of(conditions, holds)) agreeing.push_back(row);
    }
    return agreeing;
}

const std::string* Config::value(const std::string& key, const Choice& choice) const {
    if (const auto chosen = choice.find(key); chosen != choice.end()) return &chosen->second;
    const Values* found = values.find(key);
    if (!found) return nullptr;
    if (found->size() == 1 || !group_of(key)) return &found->front().text;
    const auto agreeing = rows(key, choice);
    return &(*found)[agreeing.empty() ? 0 : agreeing.front()].text;
}

std::vector<Choice> Config::expand(const Keys& keys, const Choice& fixed) const {
    std::vector<Choice> choices{fixed};
    for (const auto& key : keys) {
        const Values* found = values.find(key);
        if (!found || fixed.contains(key)) continue;
        const Values& list = *found;
        if (list.size() == 1) {
            for (auto& choice : choices) choice.emplace(key, list.front().text);
            continue;
        }
        std::vector<Choice> extended_choices;
        for (const auto& choice : choices) {
            std::unordered_set<std::string_view> seen;
            for (const auto row : rows(key, choice)) {
                if (seen.insert(list[row].text).second)
                    extended_choices.emplace_back(choice)[key] = list[row].text;
                check_size(extended_choices.size(), key);
            }
        }
        choices = std::move(extended_choices);
    }
    return choices;
}

void Config::check_size(std::size_t count, const std::string& key) const {
    if (count > variant_limit)
        throw InputError(values.at(key).front().origin,
                         "'" + key +
                             "' takes one platform's matrix past the limit of 20,000 variants",
                         "zip keys together, or give them fewer values");
}

Strings Config::group_or_key(const std::string& key) const {
    const ZipGroup* group = group_of(key);
    return group ? group->keys : Strings{key};
}

Choice restricted(const Choice& choice, const Keys& keys) {
    Choice part;
    for (const auto& key : keys)
        if (const auto found = choice.find(key); found != choice.end()) part.insert(*found);
    return part;
}

std::string key_of(std::string_view package) {
    std::string key(package);
    std::ranges::replace_if(key, [](char letter) { return letter == '-' || letter == '.'; }, '_');
    return key;
}

Strings texts(const Values& values) {
    Strings result;
    for (const auto& value : values) result.push_back(value.text);
    return result;
}

std::string describe(const Choice& choice) {
    Strings parts;
    for (const auto& [key, value] : choice) parts.push_back(key + "=" + value);
    return join(parts, ", ");
}

} // namespace megabuild::variant
