#include "engine/rattler_credentials.hpp"

#include "base/json.hpp"
#include "base/yaml_writer.hpp"
#include "os/machine.hpp"

namespace megabuild::engine {
namespace {

using json::Json;

/// The engine reads one file of logins, so ours has to hold the user's own too.
Json users_logins() {
    auto variables = os::environment_variables();
    const Path home = variables[os::is_windows ? "USERPROFILE" : "HOME"];
    const Path named = variables["RATTLER_AUTH_FILE"];
    return json::read_object(named.empty() ? home / ".rattler" / "credentials.json" : named);
}

std::string full_address(const std::string& channel) {
    return has_text(channel, "://") ? channel : "https://conda.anaconda.org/" + channel;
}

} // namespace

void add_credentials(os::Command& command, const std::vector<Url>& channels,
                     const Path& private_folder) {
    std::string mirrors;
    Json logins = Json::object();
    for (const auto& channel : channels) {
        if (channel.secrets().empty()) continue;
        if (channel.without_login() != channel.text())
            mirrors += yaml::double_quoted(full_address(channel.text())) + " = [" +
                       yaml::double_quoted(full_address(channel.without_login())) + "]\n";
        if (channel.user.empty() && channel.password.empty()) continue;
        const Json login{
            {"BasicHTTP", {{"username", channel.user}, {"password", channel.password}}}};
        if (logins.emplace(channel.host, login).first.value() != login)
            throw InputError({}, "two channels on " + channel.host + " have different logins",
                             "rattler-build takes one login for a host");
    }
    if (!mirrors.empty()) {
        write_atomically(private_folder / "mirrors.toml", "[mirrors]\n" + mirrors);
        command.arguments.push_back("--config-file=" + (private_folder / "mirrors.toml").string());
    }
    if (!logins.empty()) {
        Json all = users_logins();
        all.update(logins);
        write_atomically(private_folder / "logins.json", json::text_of(all));
        command.environment["RATTLER_AUTH_FILE"] = (private_folder / "logins.json").string();
    }
}

} // namespace megabuild::engine
