#include "lint/workflow_settings.hpp"

#include "plan/forge_checks.hpp"

namespace megabuild::lint {
namespace {

using Words = std::set<std::string>;

/// The jobs that an entry is for. An empty set stands for all.
struct Audience {
    Position position;
    Words systems, platforms, providers;

    Words systems_of_platforms() const {
        Words found;
        for (const auto& platform : platforms) found.insert(split(platform, '_').front());
        return found;
    }

    Words reached_systems() const {
        if (!platforms.empty()) return systems_of_platforms();
        return systems.empty() ? Words{"linux", "osx", "win"} : systems;
    }
};

Words filter_words(Review& review, const yaml::Node& filter, const Strings& known) {
    Words words;
    for (const yaml::Node* item : items_of(filter)) {
        if (!has_item(known, item->text))
            review.add("invalid-setting", item->position, "no job matches '" + item->text + "'",
                       suggest(item->text, known));
        words.insert(item->text);
    }
    return words;
}

bool share_a_word(const Words& left, const Words& right) {
    return left.empty() || right.empty() ||
           std::ranges::any_of(left, [&](const auto& word) { return right.contains(word); });
}

} // namespace

void check_workflow_entries(Review& review, const std::string& key, const yaml::Node& setting) {
    std::vector<Audience> entries;
    if (setting.is_scalar()) entries.push_back({setting.position});
    for (const auto& item : setting.items)
        entries.push_back({item.position, filter_words(review, item["os"], {"linux", "osx", "win"}),
                           filter_words(review, item["platform"], plan::forge_platforms()),
                           filter_words(review, item["provider"], plan::forge_providers())});
    for (auto entry = entries.begin(); entry != entries.end(); ++entry) {
        const auto report = [&](const std::string& message, const std::string& fix) {
            review.add("conflicting-setting", entry->position, message, fix);
        };
        const Words reached = entry->reached_systems();
        if (!entry->systems.empty() && entry->systems != reached)
            report("'os' and 'platform' of this entry name different systems",
                   "keep one of the two");
        if (key.ends_with("_dir") && reached.contains("win") && reached.size() > 1)
            report("one path cannot serve both Windows and Unix",
                   "write a list with an entry for each 'os'");
        // Elsewhere the later entry wins, and the jobs that have no use for a setting ignore it.
        if (!review.is_conda_forge) continue;
        if (key == "resize_partitions" &&
            (reached != Words{"win"} || entry->providers != Words{"github_actions"}))
            report("only Windows on GitHub can resize its partitions",
                   "give the entry 'os: win' and 'provider: github_actions'");
        const auto earlier = std::find_if(entries.begin(), entry, [&](const Audience& other) {
            return share_a_word(reached, other.reached_systems()) &&
                   share_a_word(entry->platforms, other.platforms) &&
                   share_a_word(entry->providers, other.providers);
        });
        if (earlier != entry)
            report("some jobs match both this entry and the one on line " +
                       std::to_string(earlier->position.line),
                   "narrow one of them");
    }
}

} // namespace megabuild::lint
