#include "base/url.hpp"

#include "base/error.hpp"

#include <boost/url/encode.hpp>
#include <boost/url/parse.hpp>
#include <boost/url/url.hpp>

namespace megabuild {
namespace {

namespace urls = boost::urls;

/// People paste addresses with spaces and accents, and passwords with a bare `@`.
urls::url parse_leniently(const std::string& text) {
    constexpr urls::grammar::lut_chars allowed =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~:/?#[]@!$&'()*+,;=";
    // A `%` starts an escape already. Boost asserts that it is never among the allowed letters.
    std::string encoded = replace_all(urls::encode(text, allowed), "%25", "%");
    const auto start = encoded.find("://") + 3;
    if (const auto at = encoded.rfind('@', encoded.find('/', start));
        at != std::string::npos && at > start)
        encoded.replace(start, at - start,
                        replace_all(encoded.substr(start, at - start), "@", "%40"));
    const auto parsed = urls::parse_uri(encoded);
    if (!parsed)
        throw InputError({}, "an address is not a valid URL; it is not shown, as it may be secret",
                         "write % as %25, and in a password also / as %2F, # as %23 and ? as %3F");
    return *parsed;
}

/// conda takes `/t/TOKEN/` anywhere in a path, but PyPI also has `/source/t/torch/`.
bool looks_random(std::string_view segment) {
    return segment.size() >= 24 && segment.find_first_of("0123456789") != segment.npos &&
           !has_text(segment, ".");
}

bool names_a_secret(const std::string& option) {
    const std::string name = to_lower(option);
    return name == "sig" || name == "key" ||
           std::ranges::any_of(
               split_words("token signature secret password credential api_key apikey"),
               [&](const std::string& word) { return has_text(name, word); });
}

} // namespace

Url::Url(std::string text) : whole_(std::move(text)), public_(whole_) {
    // conda also takes a token before a bare channel name.
    if (whole_.starts_with("t/") && split(whole_, '/').size() > 2) {
        secrets_ = {split(whole_, '/')[1]};
        public_.erase(0, secrets_[0].size() + 3);
    }
    if (!has_text(whole_, "://") || whole_.starts_with("file://")) return;
    urls::url url = parse_leniently(whole_);
    scheme = to_lower(url.scheme());
    host = url.host();
    host_and_port = url.encoded_host_and_port();
    path = url.path().substr(url.is_path_absolute());
    user = url.user();
    password = url.password();
    // `params()` would turn a `+` into a space, as a web form does.
    for (const auto& option : url.encoded_params())
        query.emplace_back(option.key.decode(), option.value.decode());

    const auto keep_secret = [&](urls::pct_string_view secret) {
        if (secret.empty()) return;
        add_once(secrets_, std::string(secret));
        add_once(secrets_, secret.decode());
    };
    if (url.has_password() || !scheme.ends_with("ssh")) {
        // GitHub takes a token as the user, with no password or a fixed one.
        const bool user_is_token = password.empty() || password == "x-oauth-basic";
        keep_secret(user_is_token ? url.encoded_user() : url.encoded_password());
        url.remove_userinfo();
    }
    auto segments = url.encoded_segments();
    for (auto mark = segments.begin(); has_text(scheme, "http") && mark != segments.end(); ++mark) {
        const auto token = std::next(mark);
        if (*mark != "t" || token == segments.end()) continue;
        if (mark != segments.begin() && !looks_random(*token)) continue;
        keep_secret(*token);
        segments.erase(mark, std::next(token));
        break;
    }
    auto options = url.encoded_params();
    for (auto option = options.begin(); option != options.end();) {
        const bool is_secret = names_a_secret((*option).key.decode());
        if (is_secret) keep_secret((*option).value);
        option = is_secret ? options.erase(option) : std::next(option);
    }
    if (options.empty()) url.remove_query();
    if (!secrets_.empty()) public_ = url.buffer();
}

std::string Url::without_login() const {
    return scheme.empty() ? whole_
                          : std::string(parse_leniently(whole_).remove_userinfo().buffer());
}

std::string with_bare_addresses(const std::string& text) {
    constexpr auto separators = " \t\r\n\"',";
    std::string bare;
    for (std::size_t start = 0; start < text.size();) {
        const auto end = std::min(text.find_first_of(separators, start), text.size());
        const std::string word = text.substr(start, end - start);
        try {
            bare += has_text(word, "://") ? Url(word).text() : word;
        } catch (const InputError&) {
            bare += has_text(word, "@") ? "" : word;
        }
        bare += text.substr(end, 1);
        start = end + 1;
    }
    return bare;
}

std::string redacted(std::string text, const Strings& secrets) {
    for (const auto& secret : secrets) text = replace_all(text, secret, "***");
    return text;
}

} // namespace megabuild
