#include "ci/addresses.hpp"

#include "base/url.hpp"

namespace megabuild::ci {
namespace {

/// The address in parts. Throws InputError at `where` if it is faulty or holds a secret.
Url public_url(const std::string& address, const Position& where) {
    Url url;
    try {
        url = Url(address);
    } catch (InputError& error) {
        error.position = where;
        throw;
    }
    if (!url.secrets().empty())
        throw InputError(
            where, "this address holds a user, a password or a token, which would be written out",
            "leave it out, and give it as a secret or in the environment");
    return url;
}

/// Sets the variable that `known` gives for each of the URL's options.
void add_store_options(CacheStore& store, const Url& url,
                       const std::map<std::string, std::string>& known, const Position& where) {
    Strings names;
    for (const auto& [name, variable] : known) names.push_back(name);
    for (const auto& [name, value] : url.query) {
        // The option is not repeated: it may be the end of a password that has a `?` in it.
        if (!known.contains(name) || value.empty())
            throw InputError(where, "the cache's address has an unknown or empty option",
                             names.empty() ? "leave out all from '?' on"
                                           : "write NAME=VALUE; " + suggest(name, names));
        store.variables[known.at(name)] = value;
    }
}

} // namespace

void refuse_credentials(const std::string& address, const Position& where) {
    public_url(address, where);
}

ToolSource parse_tool_source(const std::string& text, const Position& where) {
    const Url url = public_url(text, where);
    const std::string hint = "name a conda channel, or write git+URL@REVISION";
    if (trim(text).empty() || text.starts_with('-'))
        throw InputError(where, "this is no source for megabuild", hint);
    if (!text.starts_with("git+") && !text.ends_with(".git") && !has_text(text, ".git@"))
        return {.channel = text};
    const std::string address = text.substr(text.starts_with("git+") ? 4 : 0);
    const auto at = address.rfind('@');
    // An `@` before the path ends a user's name, as in git@host:group/project.
    const std::string path =
        url.scheme.empty() ? address.substr(std::min(address.find('/'), address.size())) : url.path;
    if (!has_text(path, "@") || at == std::string::npos || at + 1 == address.size() ||
        address[at + 1] == '-')
        throw InputError(where, "a git source for megabuild needs a revision", hint);
    return {.git_url = address.substr(0, at), .revision = address.substr(at + 1)};
}

CacheStore parse_cache_store(const std::string& text, const Position& where) {
    using Kind = CacheStore::Kind;
    const Url url = public_url(text, where);
    if (text == "local") return {};
    if (text == "unsaved") return {.kind = Kind::unsaved, .address = text};
    if (text == "own") return {.kind = Kind::own, .address = text};
    if (text.ends_with(".toml")) return {.kind = Kind::own, .address = text, .config_file = text};

    CacheStore store{.kind = Kind::service, .address = text};
    if (url.scheme == "s3") {
        store.variables = {{"SCCACHE_BUCKET", url.host}, {"SCCACHE_S3_KEY_PREFIX", url.path}};
        store.credentials = {"AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"};
        add_store_options(store, url,
                          {{"endpoint", "SCCACHE_ENDPOINT"}, {"region", "SCCACHE_REGION"}}, where);
        const std::string& endpoint = store.variables["SCCACHE_ENDPOINT"];
        refuse_credentials(endpoint, where);
        store.variables.try_emplace("SCCACHE_REGION", endpoint.empty() ? "us-east-1" : "auto");
    } else if (url.scheme == "azure") {
        store.variables = {{"SCCACHE_AZURE_BLOB_CONTAINER", url.host},
                           {"SCCACHE_AZURE_KEY_PREFIX", url.path}};
        store.credentials = {"SCCACHE_AZURE_CONNECTION_STRING"};
        add_store_options(store, url, {}, where);
    } else if (url.scheme == "redis" || url.scheme == "rediss") {
        if (!url.path.empty() && !parse_integer(url.path))
            throw InputError(where, "a Redis address can only end in the number of a database");
        store.variables = {{"SCCACHE_REDIS_ENDPOINT", url.scheme + "://" + url.host_and_port},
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
