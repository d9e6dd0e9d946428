#include "engine/package_contents.hpp"

#include "base/archive.hpp"
#include "base/json.hpp"

namespace megabuild::engine {

using json::Json;

Strings files_in(const Path& package) {
    const auto is_list = [](const std::string& name) { return name == "info/paths.json"; };
    Strings files;
    for (const auto& [name, text] : archive::package_info(package, is_list))
        for (const Json list = Json::parse(text); const auto& path : list.at("paths"))
            files.push_back(path.at("_path"));
    return files;
}

void refuse_secrets_in(const Path& package, const Strings& secrets) {
    if (secrets.empty()) return;
    for (const auto& [name, text] : archive::package_info(package, [](auto&) { return true; }))
        for (const auto& secret : secrets)
            // A password may be a common word, so it counts only as a part of an address.
            if (has_text(text, secret + "@") || has_text(text, "t/" + secret + "/"))
                throw Failure(package.filename().string() + " would publish a channel's token or " +
                              "password, in " + name + "; give it only with --channel");
}

} // namespace megabuild::engine
