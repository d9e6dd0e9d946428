#include "base/error.hpp"
#include "base/url.hpp"

#include <doctest/doctest.h>

using namespace megabuild;

TEST_CASE("a URL is split into decoded parts") {
    const Url url("Redis://m%65:p%2Fw@cache.example:6380/a%20b/c?prefix=x+y&region=%31");
    CHECK(url.scheme == "redis");
    CHECK(url.user == "me");
    CHECK(url.password == "p/w");
    CHECK(url.host == "cache.example");
    CHECK(url.host_and_port == "cache.example:6380");
    CHECK(url.path == "a b/c");
    CHECK(url.query == decltype(url.query){{"prefix", "x+y"}, {"region", "1"}});
}

TEST_CASE("a URL prints without its secret") {
    const std::string token = "ab-01234567-89ab-cdef-0123-456789abcdef";
    const std::vector<Strings> cases{
        {"https://me:hunter2@host/c", "https://host/c", "hunter2"},
        {"https://me:hun@ter2@host/c", "https://host/c", "hun@ter2"},
        {"https://me:hün ter2@host/c", "https://host/c", "hün ter2"},
        {"https://hunter2@host/c", "https://host/c", "hunter2"},
        {"https://hunter2:x-oauth-basic@host/c", "https://host/c", "hunter2"},
        {"ssh://git:hunter2@host/c", "ssh://host/c", "hunter2"},
        {"https://host/t/hunter2/c", "https://host/c", "hunter2"},
        {"HTTPS://host/t/hunter2/c", "HTTPS://host/c", "hunter2"},
        {"https://host/api/repo/t/" + token + "/c", "https://host/api/repo/c", token},
        {"t/hunter2/c", "c", "hunter2"},
        {"https://host/c?access_token=hunter2", "https://host/c", "hunter2"},
        {"https://host/c?a=1&sig=hunter2&b=2", "https://host/c?a=1&b=2", "hunter2"},
    };
    for (const Strings& given : cases) {
        CAPTURE(given[0]);
        const Url url(given[0]);
        CHECK(url.text() == given[1]);
        CHECK(url.with_secrets() == given[0]);
        CHECK(has_item(url.secrets(), given[2]));
        CHECK_FALSE(has_text(redacted("cannot reach " + given[0], url.secrets()), given[2]));
    }
}

TEST_CASE("text with no secret stays as it was written") {
    for (const std::string text :
         {"conda-forge", "../my chännel", "C:\\channel", "file:///a b/t/c/d", "git@host:a/b.git",
          "git+ssh://git@host/a@v1", "https://host/é f?a=1", "https://[::1]:8000/c",
          "https://host/packages/source/t/torch/torch-2.tar.gz", "s3://bucket/t/prefix"}) {
        CAPTURE(text);
        CHECK(Url(text).text() == text);
        CHECK(Url(text).secrets().empty());
    }
}

TEST_CASE("a URL without its login keeps its token") {
    CHECK(Url("https://me:pw@host/t/token/c").without_login() == "https://host/t/token/c");
}

TEST_CASE("a faulty URL is refused and not repeated") {
    std::string report;
    try {
        const Url url("https://me:hunter2/x@host/c");
    } catch (const InputError& error) {
        report = error.report();
    }
    CHECK(has_text(report, "not a valid URL"));
    CHECK_FALSE(has_text(report, "hunter2"));
}
