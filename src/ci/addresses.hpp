// Places outside the feedstock that a setting or a flag names. They are written into CI files, so
// none may hold a secret, and no message repeats one.
#pragma once

#include "base/error.hpp"
#include "base/text.hpp"

#include <map>

namespace megabuild::ci {

/// Throws InputError, which does not repeat the address, if it holds a password or a token.
void refuse_credentials(const std::string& address, const Position& where);

/// Where jobs get megabuild: a conda channel, or a git repository at a revision. Empty if nobody
/// has said.
struct ToolSource {
    std::string channel, git_url, revision;

    /// Whether neither kind of source is set.
    bool empty() const { return channel.empty() && git_url.empty(); }
};

/// Takes a channel, or `git+URL@REVISION`.
ToolSource parse_tool_source(const std::string& text, const Position& where);

/// Where sccache keeps objects.
struct CacheStore {
    enum class Kind {
        /// A folder, which CI saves in the provider's cache.
        local,
        /// A folder, which CI does not save.
        unsaved,
        /// S3, Azure Blob or Redis.
        service,
        /// Whatever the user's own sccache configuration says.
        own,
    };

    Kind kind = Kind::local;
    std::string address = "local";
    /// What leads sccache to a service.
    std::map<std::string, std::string> variables;
    /// The variables from which sccache takes that service's credentials.
    Strings credentials;
    /// For `own`, a configuration file in place of the user's usual one.
    std::string config_file;
};

/// Takes the value of `cache` or `--cache`. Throws InputError.
CacheStore parse_cache_store(const std::string& text, const Position& where);

} // namespace megabuild::ci
