#include "cli/explain.hpp"

#include "cli/output.hpp"
#include "plan/selection.hpp"
#include "project/explanation.hpp"

#include <nlohmann/json.hpp>

#include <iostream>

namespace megabuild::cli {
namespace {

Json place_json(const Position& position) {
    return {{"file", position.file}, {"line", position.line}};
}

Json explanation_json(const project::Project& project, const plan::Explanation& found,
                      const std::string& key) {
    Json values = Json::array(), history = Json::array();
    for (const auto& value : explained_values(project, found, key)) {
        values.push_back({{"value", value.text},
                          {"left_out", value.left_out.empty() ? Json() : Json(value.left_out)}});
        values.back().update(place_json(value.origin));
    }
    for (const auto& change : found.history) {
        history.push_back({{"action", change.action}, {"values", variant::texts(change.values)}});
        history.back().update(place_json(in_users_files(project, change.position)));
    }
    return {{"platform", found.target.platform},
            {"values", values},
            {"history", history},
            {"zipped_with", found.zipped_with},
            {"used_by", found.used_by},
            {"splits_jobs", found.splits_jobs || key == "target_platform"},
            {"reason", project::split_reason(found, key)}};
}

std::string explanation_text(const project::Project& project, const plan::Explanation& found,
                             const std::string& key) {
    std::vector<Strings> rows;
    for (const auto& value : explained_values(project, found, key))
        rows.push_back({"", value.text,
                        value.origin.file.empty() ? "built in" : value.origin.text(),
                        value.left_out});
    std::string text = table(rows);
    if (found.history.size() > 1)
        for (const auto& change : found.history)
            text +=
                "  " + change.action + " by " +
                (change.position.file.empty() ? "the built-in defaults"
                                              : in_users_files(project, change.position).text()) +
                ": " + join(variant::texts(change.values), ", ") + "\n";
    if (!found.zipped_with.empty())
        text += "  It is zipped with " + project::listed(found.zipped_with) + " (" +
                in_users_files(project, found.zip_position).text() + ").\n";
    return text + "  It " + project::split_reason(found, key) + ".\n";
}

} // namespace

void explain(const project::Project& project, const std::vector<plan::Job>& jobs,
             const std::string& name, bool json) {
    // A recipe's own key may be spelled as one of the short names.
    const bool is_own =
        std::ranges::any_of(jobs, [&](const auto& job) { return job.variants.contains(name); });
    const std::string key = is_own ? name : plan::variant_key(name);
    auto explanations = plan::explain(project.inputs(), key);
    std::erase_if(explanations, [&](const plan::Explanation& found) {
        return !jobs.empty() && std::ranges::none_of(jobs, [&](const auto& job) {
            return job.target.platform == found.target.platform;
        });
    });
    if (json) {
        Json platforms = Json::array();
        for (const auto& found : explanations)
            platforms.push_back(explanation_json(project, found, key));
        return print_json({{"key", key}, {"platforms", platforms}});
    }
    std::vector<std::pair<std::string, Strings>> platforms_by_text;
    for (const auto& found : explanations) {
        const std::string text = explanation_text(project, found, key);
        const auto same = std::ranges::find(platforms_by_text, text,
                                            [](const auto& entry) { return entry.first; });
        (same == platforms_by_text.end() ? platforms_by_text.emplace_back(text, Strings()) : *same)
            .second.push_back(found.target.platform);
    }
    for (const auto& [text, platforms] : platforms_by_text)
        std::cout << name << (name == key ? "" : " (" + key + ")") << " on "
                  << join(platforms, ", ") << ":\n"
                  << text;
}

} // namespace megabuild::cli
