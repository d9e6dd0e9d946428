#include "ci/addresses.hpp"

namespace megabuild::ci {
namespace {

/// `scheme://host/path?name=value&name=value`
struct Url {
    std::string scheme, host, path;
    Strings query;
};

Url split_url(const std::string& text) {
    const auto scheme_end = text.find("://");
    if (scheme_end == std::string::npos) return {};
    const Strings parts = split(text.substr(scheme_end + 3), '?');
    const auto slash = std::min(parts[0].find('/'), parts[0].size());
    return {.scheme = text.substr(0, scheme_end),
            .host = parts[0].substr(0, slash),
            .path = parts[0].substr(std::min(slash + 1, parts[0].size())),
            .query = parts.size() > 1 ? split(parts[1], '&') : Strings()};
}

/// Sets the variable that `known` gives for each of the URL's options.
void add_store_options(CacheStore& store, const Url& url,
                       const std::map<std::string, std::string>& known, const Position& where) {
    Strings names;
    for (const auto& [name, variable] : known) names.push_back(name);
    for (const auto& option : url.query) {
        const std::string name = split(option, '=').front();
        if (!known.contains(name) || name.size() + 1 >= option.size())
            throw InputError(where, "the cache's address cannot take '" + name + "' so",
                             names.empty() ? "leave out all from '?' on"
                                           : "write NAME=VALUE; " + suggest(name, names));
        store.variables[known.at(name)] = option.substr(name.size() + 1);
    }
}

} // namespace

void refuse_credentials(const std::string& address, const Position& where) {
    const Url url = split_url(address);
    const bool is_ssh_user =
        url.scheme.ends_with("ssh") && !has_text(url.host.substr(0, url.host.find('@')), ":");
    if ((has_text(url.host, "@") && !is_ssh_user) || url.path.starts_with("t/"))
        throw InputError(
            where, "this address holds a user, a password or a token, which would be written out",
            "leave it out, and give it as a secret or in the environment");
}

ToolSource parse_tool_source(const std::string& text, const Position& where) {
    refuse_credentials(text, where);
    const std::string hint = "name a conda channel, or write git+URL@REVISION";
    if (trim(text).empty() || text.starts_with('-'))
        throw InputError(where, "this is no source for megabuild", hint);
    if (!text.starts_with("git+") && !text.ends_with(".git") && !has_text(text, ".git@"))
        return {.channel = text};
    const std::string address = text.substr(text.starts_with("git+") ? 4 : 0);
    const auto at = address.rfind('@');
    if (at == std::string::npos || at < address.find('/', address.find("//") + 2) ||
        at + 1 == address.size() || address[at + 1] == '-')
        throw InputError(where, "a git source for megabuild needs a revision", hint);
    return {.git_url = address.substr(0, at), .revision = address.substr(at + 1)};
}

CacheStore parse_cache_store(const std::string& text, const Position& where) {
    using Kind = CacheStore::Kind;
    refuse_credentials(text, where);
    if (text == "local") return {};
    if (text == "unsaved") return {.kind = Kind::unsaved, .address = text};
    if (text == "own") return {.kind = Kind::own, .address = text};
    if (text.ends_with(".toml")) return {.kind = Kind::own, .address = text, .config_file = text};

    const Url url = split_url(text);
    CacheStore store{.kind = Kind::service, .address = text};
    if (url.scheme == "s3") {
        store.variables = {{"SCCACHE_BUCKET", url.host}, {"SCCACHE_S3_KEY_PREFIX", url.path}};
        store.variables["SCCACHE_REGION"] = has_text(text, "endpoint=") ? "auto" : "us-east-1";
        store.credentials = {"AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"};
        add_store_options(store, url,
                          {{"endpoint", "SCCACHE_ENDPOINT"}, {"region", "SCCACHE_REGION"}}, where);
        if (store.variables.contains("SCCACHE_ENDPOINT"))
            refuse_credentials(store.variables["SCCACHE_ENDPOINT"], where);
    } else if (url.scheme == "azure") {
        store.variables = {{"SCCACHE_AZURE_BLOB_CONTAINER", url.host},
                           {"SCCACHE_AZURE_KEY_PREFIX", url.path}};
        store.credentials = {"SCCACHE_AZURE_CONNECTION_STRING"};
        add_store_options(store, url, {}, where);
    } else if (url.scheme == "redis" || url.scheme == "rediss") {
        if (!url.path.empty() && !parse_integer(url.path))
            throw InputError(where, "'" + url.path + "' is not the number of a Redis database");
        store.variables = {{"SCCACHE_REDIS_ENDPOINT", url.scheme + "://" + url.host},
                           {"SCCACHE_REDIS_DB", url.path}};
        store.credentials = {"SCCACHE_REDIS_USERNAME", "SCCACHE_REDIS_PASSWORD"};
        add_store_options(store, url, {{"prefix", "SCCACHE_REDIS_KEY_PREFIX"}}, where);
    }
    if (store.credentials.empty() || url.host.empty())
        throw InputError(where, "this is not a compiler cache",
                         "write local, unsaved, s3://BUCKET/PREFIX, azure://CONTAINER/PREFIX, "
                         "redis://HOST:PORT, own, "
                         "or the path of an sccache .toml file");
    std::erase_if(store.variables, [](const auto& variable) { return variable.second.empty(); });
    return store;
}

} // namespace megabuild::ci
