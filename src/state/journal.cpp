#include "state/journal.hpp"

#include "base/hash.hpp"
#include "base/json.hpp"

namespace megabuild::engine {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Dependency, version, build, sha256)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Environments, specs, solve)

} // namespace megabuild::engine

namespace megabuild::state {

// A map with such keys is written as a list of pairs.
void to_json(json::Json& value, const Input& input) {
    value = input_key(input);
}

void from_json(const json::Json& value, Input& input) {
    input = input_of(value);
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Key, project, job, name)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TreeRecord, inputs, id, engine_version, watched, used, left_out)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BuildRecord, inputs, tree_id, built_on, watched, packages,
                                   origin, left_out)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(PackageRecord, project, job, release, sha256,
                                                index_entry, origin, tested_with)

namespace {

constexpr int journal_format = 2;

std::string journal_checksum(json::Json content) {
    content.erase("checksum");
    return sha256(json::text_of(content));
}

} // namespace

std::string BuildRecord::contents_id() const {
    return sha256(json::text_of({contents_of(inputs), tree_id, built_on, watched.solve}));
}

bool Records::is_tested(const std::string& package) const {
    const auto record = packages.find(package);
    return record != packages.end() && !record->second.tested_with.empty() &&
           std::ranges::all_of(record->second.tested_with, [&](const auto& installed) {
               const auto now = packages.find(installed.first);
               return now != packages.end() && now->second.sha256 == installed.second;
           });
}

Journal::Journal(Path file) : file_(std::move(file)) {
    if (!std::filesystem::exists(file_)) return;
    json::Json content = json::read_object(file_);
    json::refuse_newer_format(content, journal_format, file_);
    was_damaged = content.value("checksum", json::Json()) != journal_checksum(content);
    if (was_damaged) return;
    content["packages"].get_to(packages);
    if (content["format_version"] == 1) return;
    content["trees"].get_to(trees);
    content["builds"].get_to(builds);
}

void Journal::save() const {
    json::Json content{{"format_version", journal_format},
                       {"trees", trees},
                       {"builds", builds},
                       {"packages", packages}};
    content["checksum"] = journal_checksum(content);
    write_atomically(file_, json::text_of(content, 1));
}

} // namespace megabuild::state
