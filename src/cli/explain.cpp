#include "cli/explain.hpp"

#include "cli/output.hpp"
#include "plan/selection.hpp"

#include <nlohmann/json.hpp>

#include <iostream>

namespace megabuild::cli {
namespace {

struct ExplainedValue {
    std::string text;
    Position origin;
    /// Why no job has it, or nothing.
    std::string left_out;
};

Position in_users_files(const project::Project& project, const Position& position) {
    return project.generated ? project.generated->locate(position) : position;
}

bool is_used(const plan::Explanation& found) {
    return found.splits_jobs || found.only_staging_uses_it || !found.used_by.empty();
}

std::string why_excluded(const spec::Matrix& matrix, const spec::Axis& axis,
                         const std::string& value, const std::string& platform) {
    for (const auto& combination : spec::product(matrix.axes))
        if (combination.at("platform") == platform && combination.at(axis.name) == value)
            for (const auto& rule : matrix.exclusions)
                if (rule.covers(combination))
                    return (rule.impossible.empty() ? "excluded at "
                                                    : "does not exist here, see ") +
                           rule.position.text();
    return "excluded";
}

std::vector<ExplainedValue> explained_values(const project::Project& project,
                                             const plan::Explanation& found,
                                             const std::string& key) {
    std::vector<ExplainedValue> values;
    if (const spec::Axis* axis = project.spec ? project.spec->matrix.find(key) : nullptr) {
        const spec::Matrix& matrix = project.spec->matrix;
        const auto built = matrix.values_on(*axis, found.target.platform);
        for (const auto& value : axis->values) {
            const bool is_built = std::ranges::count(built, value.name, &spec::AxisValue::name) > 0;
            if (is_built || axis->name != "platform")
                values.push_back(
                    {value.name, value.position,
                     is_built ? ""
                              : why_excluded(matrix, *axis, value.name, found.target.platform)});
        }
        return values;
    }
    for (const auto& value : found.values) {
        // A zip group repeats a value for each of its rows.
        if (std::ranges::count(values, value.text, &ExplainedValue::text) > 0) continue;
        const bool is_skipped = is_used(found) && !has_item(found.built_values, value.text);
        values.push_back({value.text, in_users_files(project, value.origin),
                          is_skipped ? "skipped by the recipe" : ""});
    }
    return values;
}

/// "a, b and c"
std::string listed(Strings names) {
    const std::string last = names.back();
    names.pop_back();
    return names.empty() ? last : join(names, ", ") + " and " + last;
}

std::string split_reason(const plan::Explanation& found, const std::string& key) {
    if (key == "target_platform") return "splits jobs: each platform has its own";
    if (found.values.empty()) return "does not split jobs: it is not defined here";
    if (!is_used(found)) return "does not split jobs: no package uses it";
    if (found.built_values.size() < 2)
        return found.splits_jobs ? "is in the jobs' names, though only one value is built"
                                 : "does not split jobs: only one value is built";
    if (found.splits_jobs)
        return "splits jobs: it has " + counted(found.built_values.size(), "value") + ", and " +
               (found.only_staging_uses_it  ? "a staging output"
                : found.not_used_by.empty() ? "every package"
                                            : "the recipe's top level") +
               " uses it";
    if (found.values_in_a_job < 2)
        return "does not split jobs: other keys decide its one value in each job";
    return "does not split jobs: " +
           (found.not_used_by.empty() ? "the recipe's top level does not use it"
                                      : "only " + listed(found.used_by) +
                                            (found.used_by.size() == 1 ? " uses it" : " use it")) +
           ", so one job builds " + counted(found.values_in_a_job, "value");
}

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
            {"reason", split_reason(found, key)}};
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
        text += "  It is zipped with " + listed(found.zipped_with) + " (" +
                in_users_files(project, found.zip_position).text() + ").\n";
    return text + "  It " + split_reason(found, key) + ".\n";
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
