#include "lint/review.hpp"

namespace megabuild::lint {
namespace {

void check_address(Review& review, const yaml::Node& url) {
    const std::string_view text = trim(url.text);
    if (text.ends_with(".whl"))
        review.add(
            "wheel-source", url.position,
            text.ends_with("-none-any.whl")
                ? "the source is a wheel, which leaves out the project's tests and build files"
                : "the source is a wheel that someone else compiled",
            "build from the source archive");
    if (!text.starts_with("https://pypi.io/")) return;
    review.offer(review.add("old-pypi-url", url.position, "pypi.io is an old name of PyPI's",
                            "download from files.pythonhosted.org"),
                 "https://pypi.io/packages/", "https://files.pythonhosted.org/packages/");
}

} // namespace

void review_downloads(Review& review) {
    for (const Section& section : review.sections())
        for (const yaml::Node* source : items_of(section["source"]))
            for (const yaml::Node* url : items_of((*source)["url"])) check_address(review, *url);
}

} // namespace megabuild::lint
