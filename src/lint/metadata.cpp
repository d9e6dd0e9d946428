#include "lint/review.hpp"

#include "diagnose/pattern.hpp"
#include "recipe/file_name.hpp"
#include "rerender/repository.hpp"

namespace megabuild::lint {
namespace {

bool is_blank(const yaml::Node& node) {
    return trim(node.text).empty() && node.items.empty() && node.entries.empty();
}

const yaml::Node& identity_in(const yaml::Node& root) {
    return root.find("recipe") ? root["recipe"] : root["package"];
}

/// The readers refuse these only for a package that is built.
void check_identity(Review& review) {
    const yaml::Node& identity = identity_in(review.root);
    const yaml::Node &name = identity["name"], &version = identity["version"];
    const Position where = review.top_level_key(review.root.find("recipe") ? "recipe" : "package");
    const auto is_allowed = [](char letter) {
        return is_word_letter(letter) || letter == '-' || letter == '.';
    };
    if (name.is_scalar() && is_known(name) &&
        (name.text != to_lower(name.text) || !std::ranges::all_of(name.text, is_allowed)))
        review.add("invalid-name", name.position, "'" + name.text + "' cannot name a package",
                   "use only a-z, 0-9, '_', '-' and '.'");
    if (is_blank(name) && review.is_conda_forge)
        review.add("invalid-name", where, "the recipe has no name of its own", "add 'name' here");

    const auto has_version = [&](const Section& section) {
        return !is_blank(review.is_meta_yaml ? section["version"] : section["package"]["version"]);
    };
    if (is_blank(version) &&
        (review.is_conda_forge || !std::ranges::all_of(review.packages(), has_version)))
        review.add("invalid-version", where, "the recipe has no version", "add 'version' here");
    if (is_blank(version) || !is_known(version)) return;
    try {
        recipe::check_package_version(version.text, version.position);
    } catch (const InputError& error) {
        review.add("invalid-version", error.position, error.what(), error.hint);
    }
}

void check_presence(Review& review) {
    const yaml::Node& root = review.root;
    const std::string home = review.is_meta_yaml ? "home" : "homepage";
    for (const std::string& key : Strings{home, "license", "summary"})
        if (is_blank(root["about"][key]))
            review.add("missing-about", review.top_level_key("about"),
                       "the package's page will lack its " + key, "add about." + key);
    if (is_blank(root["build"]["number"]))
        review.add("missing-build-number", review.top_level_key("build"),
                   "there is no build number for a rebuild to raise", "add 'number: 0' to 'build'");
    const yaml::Node& maintainers = root["extra"]["recipe-maintainers"];
    if (items_of(maintainers).empty())
        review.add("missing-maintainers", review.top_level_key("extra"),
                   "nobody is named as a maintainer",
                   "list GitHub user names under extra.recipe-maintainers");
    else if (!maintainers.is_sequence())
        review.add("missing-maintainers", maintainers.position, "the maintainers are not a list",
                   "put each name on a line of its own, after '- '");
}

/// NAME, if the feedstock was cloned from conda-forge's NAME-feedstock.
std::optional<std::string> name_on_github(const Path& feedstock) {
    if (!std::filesystem::exists(feedstock / ".git")) return std::nullopt;
    const auto git = rerender::Repository::around(feedstock);
    if (!git) return std::nullopt;
    auto address = git->ask({"config", "--get", "remote.upstream.url"});
    if (!address) address = git->ask({"config", "--get", "remote.origin.url"});
    const diagnose::Pattern form(
        R"((^|[/@])github\.com[:/]conda-forge/(?P<name>[^/]+)-feedstock(\.git)?/?\s*$)");
    diagnose::Captures found;
    if (!address || !form.find(*address, found)) return std::nullopt;
    return found.at("name").front();
}

void check_feedstock_name(Review& review) {
    const yaml::Node& given = review.root["extra"]["feedstock-name"];
    if (const std::string_view ending = "-feedstock"; given.text.ends_with(ending)) {
        const std::string bare = given.text.substr(0, given.text.size() - ending.size());
        review.offer(review.add("feedstock-name", given.position,
                                "conda-forge adds '-feedstock' to this name by itself",
                                "write '" + bare + "'"),
                     given.text, bare);
        return;
    }
    const yaml::Node& name = is_blank(given) ? identity_in(review.root)["name"] : given;
    if (!review.is_conda_forge || is_blank(name) || !is_known(name)) return;
    if (const auto expected = name_on_github(review.subject.feedstock);
        expected && *expected != name.text)
        review.add("feedstock-name",
                   review.subject.spec ? review.top_level_key("name") : name.position,
                   "the repository is " + *expected + "-feedstock, but the recipe says '" +
                       name.text + "'",
                   "set extra.feedstock-name to '" + *expected + "'");
}

/// The value that ends a line such as `version: {{ version }}` or `- 1.10`.
std::string_view value_on(std::string_view code) {
    code = trim(code);
    if (code.starts_with("- ")) code.remove_prefix(2);
    const auto colon = code.find(": ");
    return trim(colon < code.find('{') ? code.substr(colon + 2) : code);
}

void check_numbers(Review& review) {
    const diagnose::Pattern real(R"(^[-+]?((\d+\.\d*|\.\d+)([eE][-+]?\d+)?|\d+[eE][-+]?\d+)$)");
    const diagnose::Pattern variable(R"(^\{\{ *\w+ *\}\}$)");
    for (const yaml::Node* node : scalars_in(review.root)) {
        if (node->quoted || !real.matches(node->text)) continue;
        const std::string written(value_on(code_of(review.line_at(node->position))));
        Finding* finding =
            review.add("unquoted-number", node->position,
                       "some tools read " + node->text + " as a number, and so turn 1.10 into 1.1",
                       "put it in quotes");
        if (written == node->text || variable.matches(written))
            review.offer(finding, written, '"' + written + '"');
    }
}

/// The zero is lost before any YAML is read. Quotes would change what is built, so no edit is
/// offered.
void check_jinja_numbers(Review& review) {
    const diagnose::Pattern definition(R"(\{%-?\s*set\s+\w+\s*=\s*(?P<number>\d+\.\d+0)\s*-?%\})");
    const TextFile& file = review.subject.recipe;
    for (const int line : file.all())
        if (diagnose::Captures found; definition.find(file.code_on(line), found))
            review.add("unquoted-number", {file.path, line},
                       "Jinja reads " + found.at("number").front() +
                           " as a number, and drops its last zero",
                       "put it in quotes");
}

} // namespace

void review_metadata(Review& review) {
    check_identity(review);
    check_presence(review);
    check_feedstock_name(review);
    check_numbers(review);
    if (review.is_meta_yaml) check_jinja_numbers(review);
}

} // namespace megabuild::lint
