#include "run/journal.hpp"

#include "base/error.hpp"
#include "base/hash.hpp"
#include "run/json.hpp"

namespace megabuild::run {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TreeRecord, inputs, id, folder, used, watched)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PackageRecord, project, job, stage, release, inputs, tree_id,
                                   watched, sha256, index_entry)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(JobRecord, inputs, packages)

namespace {

constexpr int journal_format = 1;

std::string journal_checksum(Json content) {
    content.erase("checksum");
    return sha256(json_text(content));
}

} // namespace

std::string difference(const Fingerprint& recorded, const Fingerprint& now) {
    Strings changed;
    for (const auto& [part, digest] : now)
        if (!recorded.contains(part) || recorded.at(part) != digest) changed.push_back(part);
    for (const auto& [part, digest] : recorded)
        if (!now.contains(part)) changed.push_back(part);
    return changed.empty() ? "" : join(changed, " and ") + " changed";
}

std::string difference(const Solve& recorded, const Solve& now) {
    Strings changed;
    for (const auto& [environment, packages] : recorded) {
        for (const auto& [name, before] : packages) {
            if (!now.contains(environment) || !now.at(environment).contains(name)) {
                changed.push_back(name + " is gone");
            } else if (const Dependency& after = now.at(environment).at(name);
                       after.version != before.version) {
                changed.push_back(name + " " + before.version + " is now " + after.version);
            } else if (after != before) {
                changed.push_back(name + " " + after.version + " has a new build");
            }
        }
    }
    return changed.empty() ? "" : "a dependency changed: " + join(changed, ", ");
}

Fingerprint edited_while_building() {
    return {{"a file, during the last build,", ""}};
}

std::string release_of(const std::string& version, long long build_number) {
    return version + "-" + std::to_string(build_number);
}

Journal::Journal(Path file) : file_(std::move(file)) {
    if (!std::filesystem::exists(file_)) return;
    Json content = read_object(file_);
    refuse_newer_format(content, journal_format, file_);
    was_damaged = content.value("checksum", Json()) != journal_checksum(content);
    if (was_damaged) return;
    content["trees"].get_to(trees);
    content["packages"].get_to(packages);
    content["jobs"].get_to(jobs);
}

void Journal::save() const {
    Json content{{"format_version", journal_format},
                 {"trees", trees},
                 {"packages", packages},
                 {"jobs", jobs}};
    content["checksum"] = journal_checksum(content);
    write_atomically(file_, json_text(content, 1));
}

} // namespace megabuild::run
