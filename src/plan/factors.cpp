#include "plan/factors.hpp"

#include "plan/selection.hpp"

namespace megabuild::plan {
namespace {

const std::string key_of_platform = "target_platform";

/// How many distinct rows the jobs have in these columns.
std::size_t distinct_rows(const std::vector<Job>& jobs, const Strings& keys) {
    std::set<Strings> rows;
    for (const auto& job : jobs) {
        Strings row;
        for (const auto& key : keys) row.push_back(factor_value(job, key));
        rows.insert(std::move(row));
    }
    return rows.size();
}

std::size_t most_on_one_platform(const std::vector<Job>& jobs, const std::string& key) {
    std::map<std::string, std::set<std::string>> by_platform;
    std::size_t most = 0;
    for (const auto& job : jobs) {
        auto& values = by_platform[job.target.platform];
        values.insert(factor_value(job, key));
        most = std::max(most, values.size());
    }
    return most;
}

/// The splitting keys, with those first that people know a matrix by.
std::vector<Factor> candidates_of(const std::vector<Job>& jobs) {
    std::set<std::string> keys;
    for (const auto& job : jobs)
        for (const auto& [key, _] : job.splitting_keys) keys.insert(key);
    std::vector<Factor> all;
    for (const auto& key : keys) {
        const auto axis = std::ranges::find(named_axes(), key, &NamedAxis::key);
        all.push_back(
            {key, axis == named_axes().end() ? key : axis->name, most_on_one_platform(jobs, key)});
    }
    // These say where a job runs or uploads, and mostly just follow another key.
    static const Strings followers =
        split_words("channel_sources channel_targets docker_image github_actions_labels");
    std::ranges::stable_sort(all, std::greater(), [](const Factor& factor) {
        return std::tuple(std::ranges::count(named_axes(), factor.key, &NamedAxis::key),
                          !has_item(followers, factor.key), factor.count);
    });
    return all;
}

} // namespace

std::string factor_value(const Job& job, const std::string& key) {
    if (key == key_of_platform) return job.target.platform;
    if (job.splitting_keys.contains(key)) return short_value(key, job.splitting_keys.at(key));
    if (const auto found = job.variants.find(key);
        found != job.variants.end() && !found->second.empty())
        return short_value(key, found->second.front());
    const auto axis = std::ranges::find(named_axes(), key, &NamedAxis::key);
    return axis != named_axes().end() && axis->is_gpu ? "none" : "";
}

std::vector<Factor> factors_of(const std::vector<Job>& jobs) {
    Strings keys{key_of_platform};
    std::size_t rows = distinct_rows(jobs, keys), product = rows;
    std::vector<Factor> factors{{key_of_platform, "platform", rows}};
    for (const auto& candidate : candidates_of(jobs)) {
        keys.push_back(candidate.key);
        if (const std::size_t more = distinct_rows(jobs, keys); more > rows) {
            rows = more;
            product *= candidate.count;
            factors.push_back(candidate);
        } else {
            keys.pop_back();
        }
    }
    // Where the platforms differ in shape, a reader counts all the values in the table.
    if (product != jobs.size())
        for (auto& factor : factors) {
            std::set<std::string> values;
            for (const auto& job : jobs) values.insert(factor_value(job, factor.key));
            factor.count = std::max(factor.count, values.size() - values.count(""));
        }
    std::ranges::stable_sort(factors.begin() + 1, factors.end(), std::greater(), &Factor::count);
    return factors;
}

} // namespace megabuild::plan
