#include "ci/job_file_reader.hpp"

#include "base/yaml.hpp"

namespace megabuild::ci {

plan::Job parse_job_file(const std::string& text, const std::string& file) {
    // conda-forge's set-up scripts append keys that may be there already.
    const yaml::Node root = yaml::parse(text, file, yaml::Duplicates::last_wins);
    if (!root.is_map())
        throw InputError({file}, "this is not a job's file", "name one that is in .ci_support/");
    plan::Job job;
    for (const auto& [key, value, position] : root.entries) {
        if (key == "pin_run_as_build") {
            for (const auto& package : value.entries)
                for (const auto& bound : package.value.entries)
                    job.pin_run_as_build[package.key][bound.key] = bound.value.text;
        } else if (key == "zip_keys") {
            for (const auto& group : value.items) {
                Strings& keys = job.zip_keys.emplace_back();
                for (const auto& member : group.items) keys.push_back(member.text);
            }
        } else {
            if (value.items.empty())
                throw InputError(position, "expected a list of values for '" + key + "'");
            for (const auto& item : value.items) {
                job.variants[key].push_back(item.text);
                if (!item.quoted && parse_integer(item.text)) job.integers.emplace(key, item.text);
            }
        }
    }
    return job;
}

} // namespace megabuild::ci
