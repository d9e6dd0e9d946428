#include "place/history.hpp"

#include "base/error.hpp"
#include "base/hash.hpp"
#include "os/folders.hpp"

#include <nlohmann/json.hpp>

namespace megabuild::place {
namespace {

using Json = nlohmann::json;

constexpr int history_format = 1;

} // namespace

History::History(const Path& feedstock)
    : file_(os::user_cache_folder() / "places" /
            (sha256(feedstock.string()).substr(0, 16) + ".json")) {
    if (std::error_code unreachable; !std::filesystem::is_regular_file(file_, unreachable)) return;
    History read = *this;
    try {
        const Json content = Json::parse(read_bytes(file_));
        if (content.at("format_version") != history_format) return;
        for (const auto& facts : parts) {
            const Part part = facts.part;
            const Json& entry = content.at(facts.key);
            if (entry.contains("last")) read.last[part] = entry["last"].get<std::string>();
            if (entry.contains("measured")) read.measured[part] = entry["measured"];
            for (const auto& folder : entry.at("made"))
                read.made.emplace(part, folder.get<std::string>());
        }
        read.learnt_job_memory = content.at("learnt_job_memory");
        read.learnt_with_resources = content.at("learnt_with_resources");
    } catch (const Json::exception&) {
        return;
    }
    if (read.measured.size() != parts.size()) read.measured.clear();
    *this = read;
}

void History::forget() const {
    std::filesystem::remove(file_);
}

void History::save() const {
    Json content{{"format_version", history_format},
                 {"learnt_job_memory", learnt_job_memory},
                 {"learnt_with_resources", learnt_with_resources}};
    for (const auto& facts : parts) content[facts.key]["made"] = Json::array();
    for (const auto& [part, folder] : last) content[facts_of(part).key]["last"] = folder.string();
    for (const auto& [part, size] : measured) content[facts_of(part).key]["measured"] = size;
    for (const auto& [part, folder] : made)
        content[facts_of(part).key]["made"].push_back(folder.string());
    try {
        write_atomically(file_, content.dump(1, ' ', false, Json::error_handler_t::replace) + "\n");
    } catch (const std::filesystem::filesystem_error& error) {
        throw Failure("cannot write " + file_.string() + ": " + error.code().message());
    }
}

} // namespace megabuild::place
