#include "project/explanation.hpp"

namespace megabuild::project {
namespace {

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

} // namespace

Position in_users_files(const Project& project, const Position& position) {
    return project.generated ? project.generated->locate(position) : position;
}

std::vector<ExplainedValue> explained_values(const Project& project, const plan::Explanation& found,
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

} // namespace megabuild::project
