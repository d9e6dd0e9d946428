#include "engine/channels.hpp"

#include "base/json.hpp"
#include "os/folders.hpp"

namespace megabuild::engine {

using json::Json;

std::vector<Url> channels_for(const std::vector<Url>& given, const plan::Job& job) {
    std::vector<Url> all = given;
    const auto sources = job.variants.find(channels_key);
    for (const auto& text :
         split(sources == job.variants.end() ? "conda-forge" : sources->second.front(), ','))
        if (Url channel{std::string(trim(text))};
            std::ranges::count(all, channel.text(), &Url::text) == 0)
            all.push_back(std::move(channel));
    return all;
}

plan::Job with_channels(plan::Job job, const std::vector<Url>& channels) {
    const auto sources = job.variants.find(channels_key);
    if (sources == job.variants.end()) return job;
    Strings texts;
    for (const auto& channel : channels) texts.push_back(channel.text());
    std::ranges::fill(sources->second, join(texts, ","));
    return job;
}

void stock_channel(const Path& engine_folder, const std::string& platform,
                   const PackageFiles& packages) {
    for (const auto& name : Strings{platform, "noarch"}) {
        os::remove_folder(engine_folder / name);
        // An engine cannot index a channel that it made earlier and that has lost this folder.
        std::filesystem::create_directories(engine_folder / name);
    }
    for (const auto& [package, file] : packages) link_or_copy(file, engine_folder / package);
}

std::vector<Package> indexed_packages(const Path& engine_folder, const std::string& platform) {
    std::vector<Package> packages;
    for (const auto& folder : Strings{platform, "noarch"}) {
        const Json index = json::read_object(engine_folder / folder / "repodata.json");
        for (const char* section : {"packages", "packages.conda"})
            for (const Json entries = index.value(section, Json::object());
                 const auto& [file, entry] : entries.items())
                packages.push_back(
                    {.name = folder + "/" + file,
                     .file = (engine_folder / folder / file).string(),
                     .release = release_of(entry.at("version"), entry.at("build_number")),
                     .sha256 = entry.at("sha256"),
                     .index_entry = entry.dump(),
                     .depends = entry.value("depends", Strings())});
    }
    return packages;
}

} // namespace megabuild::engine
