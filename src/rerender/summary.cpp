#include "rerender/summary.hpp"

#include "ci/job_file_reader.hpp"
#include "plan/selection.hpp"
#include "rerender/causes.hpp"
#include "rerender/draft.hpp"

namespace megabuild::rerender {
namespace {

using Variants = std::map<std::string, Strings>;

/// What a job's file holds, before or after the rerender.
struct JobValues {
    std::string name, platform;
    Variants variants;
};

JobValues values_in_file(const std::string& name, const std::string& text) {
    JobValues job{.name = name};
    // A name starts as "linux_64_". A noarch job's file does not hold its platform.
    if (const Strings parts = split(name, '_'); parts.size() > 1)
        job.platform = parts[0] + "-" + parts[1];
    try {
        job.variants = ci::parse_job_file(text, name).variants;
    } catch (const InputError&) { // NOLINT(bugprone-empty-catch): --force replaces any text.
    }
    return job;
}

/// All the values that some jobs have, on each platform.
class ValuesInUse {
public:
    void add(const JobValues& job) {
        platforms_.insert(job.platform);
        for (const auto& [key, values] : job.variants)
            for (const auto& value : values) all_.emplace(job.platform, key, value);
    }

    bool has_platform(const JobValues& job) const { return platforms_.contains(job.platform); }
    bool is_empty() const { return platforms_.empty(); }

    /// Those of the job's values that are here, or else those that are not.
    Variants part_of(const JobValues& job, bool in_use) const {
        Variants part;
        for (const auto& [key, values] : job.variants)
            for (const auto& value : values)
                if (all_.contains({job.platform, key, value}) == in_use) add_once(part[key], value);
        return part;
    }

private:
    std::set<std::string> platforms_;
    std::set<std::tuple<std::string, std::string, std::string>> all_;
};

/// The key's values in `job` that `other` lacks.
Strings values_only_in(const JobValues& job, const JobValues& other, const std::string& key) {
    Strings values;
    if (job.variants.contains(key))
        for (const auto& value : job.variants.at(key))
            if (!other.variants.contains(key) || !has_item(other.variants.at(key), value))
                add_once(values, value);
    return values;
}

std::string short_values(const std::string& key, Strings values) {
    for (auto& value : values) value = value.empty() ? "''" : plan::short_value(key, value);
    return join(values, ", ");
}

std::string movement_text(const std::string& key, const Strings& lost, const Strings& gained) {
    const std::string before = short_values(key, lost), after = short_values(key, gained);
    if (lost.empty()) return key + " " + after + " added";
    if (gained.empty()) return key + " " + before + " dropped";
    return key + " " +
           (before == after ? join(lost, ", ") + " → " + join(gained, ", ")
                            : before + " → " + after);
}

std::string causes_text(Strings causes) {
    std::erase(causes, "");
    return causes.empty() ? "" : " (from " + join(causes, " and ") + ")";
}

class Summariser {
public:
    Summariser(const project::Project& project, const std::vector<plan::Job>& jobs,
               const std::vector<FileSet::Change>& changes)
        : causes_(project) {
        std::set<std::string> touched;
        for (const auto& change : changes) {
            if (!is_of_job(change)) continue;
            const std::string name = *touched.insert(Path(change.path).stem().string()).first;
            if (change.before) old_.emplace(name, values_in_file(name, *change.before));
        }
        for (const auto& [_, job] : old_) before_.add(job);
        for (const auto& planned : jobs) {
            const JobValues job{planned.name, planned.target.platform, planned.variants};
            after_.add(job);
            if (touched.contains(job.name))
                new_.emplace(job.name, job);
            else
                before_.add(job);
        }
    }

    Strings lines() {
        compare_namesakes();
        const std::size_t renamed = compare_renamed();
        Strings lines;
        for (const auto& [what, group] : movements_)
            lines.push_back(what + " in " + counted(group.jobs.size(), "job") +
                            causes_text(group.causes));
        if (renamed > 0) lines.push_back(counted(renamed, "job") + " renamed");
        if (otherwise_changed_ > 0)
            lines.push_back(counted(otherwise_changed_, "job file") +
                            " rewritten with the same values");
        list(new_, before_, "added", &Causes::of_new, lines);
        list(old_, after_, "removed", &Causes::of_lost, lines);
        return lines;
    }

private:
    using Jobs = std::map<std::string, JobValues>;
    using Cause = std::string (Causes::*)(const std::string&, const std::string&,
                                          const std::string&);

    /// Jobs of which the same can be said.
    struct Group {
        Strings jobs, causes;
    };

    /// Notes each key whose values differ, and returns whether there is one.
    bool compare(const JobValues& before, const JobValues& after) {
        std::set<std::string> keys;
        for (const JobValues* job : {&before, &after})
            for (const auto& [key, _] : job->variants) keys.insert(key);
        bool differs = false;
        for (const auto& key : keys) {
            const Strings lost = values_only_in(before, after, key),
                          gained = values_only_in(after, before, key);
            if (lost.empty() && gained.empty()) continue;
            differs = true;
            Group& group = movements_[movement_text(key, lost, gained)];
            group.jobs.push_back(after.name);
            // A key that is new to a job was brought in by the recipe, whoever gives its value.
            if (!before.variants.contains(key) || !after.variants.contains(key)) continue;
            for (const auto& value : gained)
                add_once(group.causes, causes_.of_new(after.platform, key, value));
            for (const auto& value : lost)
                add_once(group.causes, causes_.of_lost(after.platform, key, value));
        }
        return differs;
    }

    void compare_namesakes() {
        std::erase_if(new_, [&](const auto& entry) {
            const auto earlier = old_.extract(entry.first);
            if (earlier && !compare(earlier.mapped(), entry.second)) ++otherwise_changed_;
            return !earlier.empty();
        });
    }

    /// A job's name holds values, so a new pin can rename it. It is the same job if it keeps all
    /// the values that are in use both before and after.
    std::size_t compare_renamed() {
        std::multimap<std::pair<std::string, Variants>, std::string> by_kept_values;
        for (const auto& [name, job] : old_)
            by_kept_values.emplace(std::pair(job.platform, after_.part_of(job, true)), name);
        return std::erase_if(new_, [&](const auto& entry) {
            const JobValues& job = entry.second;
            const auto [first, end] =
                by_kept_values.equal_range({job.platform, before_.part_of(job, true)});
            if (first == end) return false;
            compare(old_.extract(first->second).mapped(), job);
            by_kept_values.erase(first);
            return true;
        });
    }

    /// Lists jobs that only one side has, by the values in their names that the other side lacks.
    void list(const Jobs& jobs, const ValuesInUse& other_side, const std::string& verb, Cause cause,
              Strings& lines) {
        constexpr std::size_t most_names = 5;
        std::map<std::string, Group> groups;
        for (const auto& [name, job] : jobs) {
            Strings reasons, causes;
            if (other_side.has_platform(job))
                for (const auto& [key, values] : other_side.part_of(job, false)) {
                    if (!has_text(name, key)) continue;
                    reasons.push_back(key + " " + short_values(key, values));
                    causes.push_back((causes_.*cause)(job.platform, key, values.front()));
                }
            else if (!other_side.is_empty())
                reasons.push_back(job.platform);
            Group& group = groups[reasons.empty() ? "" : " for " + join(reasons, ", ")];
            group.jobs.push_back(name);
            for (const auto& found : causes) add_once(group.causes, found);
        }
        for (const auto& [reason, group] : groups) {
            const std::size_t count = group.jobs.size(),
                              shown = count > most_names ? most_names - 1 : count;
            lines.push_back(counted(count, "job") + " " + verb + reason +
                            causes_text(group.causes));
            for (std::size_t index = 0; index < shown; ++index)
                lines.push_back("  " + group.jobs[index]);
            if (shown < count) lines.push_back("  and " + std::to_string(count - shown) + " more");
        }
    }

    Causes causes_;
    /// The jobs whose files change, until they are matched with one of the other side.
    Jobs old_, new_;
    ValuesInUse before_, after_;
    std::map<std::string, Group> movements_;
    std::size_t otherwise_changed_ = 0;
};

} // namespace

bool is_of_job(const FileSet::Change& change) {
    return Path(change.path).parent_path() == job_folder && change.path.ends_with(".yaml");
}

Strings summarise(const project::Project& project, const std::vector<plan::Job>& jobs,
                  const std::vector<FileSet::Change>& changes) {
    if (std::ranges::none_of(changes, is_of_job)) return {};
    return Summariser(project, jobs, changes).lines();
}

} // namespace megabuild::rerender
