#pragma once

#include "base/text.hpp"

/// Keeps the tokens and passwords in addresses out of logs, reports and packages.
namespace megabuild {

/// The address of a channel, a source or a cache, which may hold secrets. It has no conversion to
/// text: `text()` is safe to print and store, and only `with_secrets()` gives the whole.
///
/// A secret is a password, a user name that stands alone in an HTTP address, the token in conda's
/// `/t/TOKEN/`, or the value of a query option such as `token` or `sig`. Text with no `://`, such
/// as a channel's name or a path, is kept as it is and has no parts.
class Url {
public:
    Url() = default;
    /// Throws InputError, which does not repeat the text, if it has `://` and is no address.
    explicit Url(std::string text);

    /// The address without its secrets.
    const std::string& text() const { return public_; }
    const std::string& with_secrets() const { return whole_; }
    /// Each secret, as it is written and as it is decoded.
    const Strings& secrets() const { return secrets_; }

    /// `path` has no leading slash. All but `host_and_port` are decoded.
    std::string scheme, host, host_and_port, path, user, password;
    /// The options after `?`, in order.
    std::vector<std::pair<std::string, std::string>> query;

    /// The address with its tokens but no user or password, which HTTP sends apart.
    std::string without_login() const;

private:
    std::string whole_, public_;
    Strings secrets_;
};

/// The text with each address in it as `Url::text` gives it. One that is not valid is left out.
std::string with_bare_addresses(const std::string& text);

/// The text with `***` for each of the secrets.
std::string redacted(std::string text, const Strings& secrets);

} // namespace megabuild
