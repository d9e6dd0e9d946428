#include "lint/review.hpp"

#include "diagnose/pattern.hpp"
#include "jinja/selectors.hpp"
#include "recipe/conda_functions.hpp"
#include "variant/version.hpp"

namespace megabuild::lint {
namespace {

/// The two kinds of recipe spell it differently.
const yaml::Node& abi3_flag(const Section& section) {
    const yaml::Node& of_meta_yaml = section["build"]["python_version_independent"];
    return of_meta_yaml.is_null() ? section["build"]["python"]["version_independent"]
                                  : of_meta_yaml;
}

bool is_abi3(const Section& section) {
    const yaml::Node& flag = abi3_flag(section);
    return flag.is_scalar() && !is_no(flag.text);
}

/// The versions that a package's tests ask for: requirements on Python, and `python_version`.
Nodes tested_pythons(const Section& section) {
    Nodes requirements = items_of(section["test"]["requires"]), pythons;
    for (const yaml::Node* test : items_of(section["tests"])) {
        std::ranges::copy(items_of((*test)["requirements"]["run"]), back_inserter(requirements));
        std::ranges::copy(items_of((*test)["python"]["python_version"]), back_inserter(pythons));
    }
    for (const yaml::Node* item : requirements)
        if (recipe::package_name(item->text) == "python") pythons.push_back(item);
    return pythons;
}

/// The rules for one package that serves every Python.
class EveryPythonCheck {
public:
    EveryPythonCheck(Review& review, const Section& section) : review_(review), section_(section) {}

    void run() {
        const yaml::Node& noarch = section_["build"]["noarch"];
        const bool is_noarch = noarch.text == "python";
        if (!is_noarch && !is_abi3(section_)) return;
        if (is_noarch) check_python_min(noarch.position);
        if (!is_noarch) check_audit();
        check_latest(is_noarch ? "latest-python-untested" : "abi3-latest-untested");
        for (const yaml::Node* item :
             items_of(section_["requirements"]["ignore_run_exports"]["from_package"]))
            if (item->text.starts_with("cross-python"))
                review_.add("abi3-workaround", item->position,
                            "rattler-build now ignores this run export by itself", "remove it");
    }

private:
    Nodes pythons_in(std::string_view list) const {
        Nodes items = section_.requirements(list);
        std::erase_if(items, [](const yaml::Node* item) {
            return recipe::package_name(item->text) != "python";
        });
        return items;
    }

    void check_python_min(const Position& noarch) {
        const Nodes to_run = pythons_in("run");
        const bool has_bound = std::ranges::any_of(
            to_run, [](const yaml::Node* item) { return item->text != "python"; });
        const std::string least = review_.is_meta_yaml ? "{{ python_min }}" : "${{ python_min }}";
        const std::string exactly = "python " + least + (review_.is_meta_yaml ? "" : ".*");
        if (!has_bound)
            review_.add("noarch-python-bound", to_run.empty() ? noarch : to_run.front()->position,
                        "this noarch package can be installed with any Python, however old",
                        "require 'python >=" + least + "' to run");
        else
            require_minimum(to_run, true, noarch, "the lower bound of Python is not python_min",
                            "require 'python >=" + least + "' to run");
        require_minimum(pythons_in("host"), false, noarch,
                        "this noarch package is not built with the oldest Python",
                        "put '" + exactly + "' in the host requirements");
        require_minimum(tested_pythons(section_), false, noarch,
                        "this noarch package is not tested with the oldest Python",
                        review_.is_meta_yaml
                            ? "put '" + exactly + "' in test.requires"
                            : "put '" + least + ".*' in its test's python_version");
    }

    void require_minimum(const Nodes& pythons, bool as_bound, const Position& otherwise,
                         const std::string& message, const std::string& fix) {
        // A spec's matrix names its oldest Python, and the generator writes these lines.
        if (review_.subject.spec) return;
        const auto does = [&](const yaml::Node* item) {
            return has_word(code_of(review_.line_at(item->position)), "python_min") &&
                   has_text(item->text, ">") == as_bound;
        };
        if (std::ranges::none_of(pythons, does))
            review_.add("python-min", pythons.empty() ? otherwise : pythons.front()->position,
                        message, fix);
    }

    void check_latest(const std::string& code) {
        const auto has_cap = [](const yaml::Node* item) { return has_text(item->text, "<"); };
        if (review_.subject.spec || std::ranges::any_of(pythons_in("run"), has_cap)) return;
        for (const yaml::Node* test : items_of(section_["tests"])) {
            const yaml::Entry* imports = entry_of(*test, "python");
            if (imports && std::ranges::count(items_of(imports->value["python_version"]), "*",
                                              &yaml::Node::text) == 0)
                review_.add(code, imports->position,
                            "the package installs with every later Python, and this test tries "
                            "only one",
                            "list both ${{ python_min }}.* and \"*\" under python_version");
        }
    }

    void check_audit() {
        const yaml::Node* abi3 = item_for(section_.requirements("host"), "python-abi3");
        if (!abi3) return;
        for (const char* key : {"test", "tests"})
            for (const yaml::Node* text : scalars_in(section_[key]))
                if (has_text(text->text, "abi3audit")) return;
        review_.add("abi3-unaudited", abi3->position,
                    "no test checks that the extension keeps to the stable ABI",
                    "run abi3audit on it in a test");
    }

    Review& review_;
    const Section& section_;
};

/// A line of a list, or a `skip`, that only some variants have.
struct Condition {
    Position position;
    std::string text;
};

void add_conditions(const Review& review, const yaml::Node& list, std::vector<Condition>& found) {
    if (const yaml::Node* condition = list.find("if"))
        found.push_back({condition->position, condition->text});
    for (const auto& item : list.items) add_conditions(review, item, found);
    if (!review.is_meta_yaml || !list.is_scalar()) return;
    if (const auto line = jinja::split_selector(review.line_at(list.position)))
        found.push_back({list.position, std::string(line->selector)});
}

std::vector<Condition> conditions_on_requirements(const Review& review, bool with_build) {
    std::vector<Condition> found;
    for (const Section& section : review.sections())
        for (const auto& entry : section["requirements"].entries)
            if (entry.key == "host" || entry.key == "run" || with_build)
                add_conditions(review, entry.value, found);
    return found;
}

void check_noarch_conditions(Review& review) {
    const yaml::Node& build = review.root["build"];
    if (build["noarch"].text != "python" && build["noarch"].text != "generic") return;
    const bool has_platforms = review.settings["noarch_platforms"].items.size() > 1;
    jinja::Names allowed;
    if (has_platforms) allowed = {"linux", "osx", "unix", "win"};
    // conda-forge lets a variant key decide, except at the top level of a recipe.yaml.
    if (review.is_meta_yaml || review.root.find("outputs"))
        for (const TextFile& file : review.subject.configs)
            for (const auto& [key, _] : variant_keys_in(file)) allowed.insert(key);
    const auto dialect =
        review.is_meta_yaml ? jinja::Dialect::selector : jinja::Dialect::recipe_yaml;
    for (const auto& [position, text] :
         conditions_on_requirements(review, !review.is_meta_yaml && !has_platforms))
        if (!std::ranges::includes(allowed, jinja::Expression(text, dialect, position).names()))
            review.add("noarch-selector", position,
                       "a noarch package is built once, so '" + text +
                           "' is decided on the builder and not for the user",
                       "remove the condition or 'noarch'; for a system, list each in "
                       "noarch_platforms");
    const yaml::Entry* skip = entry_of(build, "skip");
    if (skip && (!review.is_meta_yaml || jinja::split_selector(review.line_at(skip->position))))
        review.add("noarch-selector", skip->position,
                   "a noarch package is built once, so 'skip' keeps it from no user",
                   "remove it, and say in the run requirements where the package works");
}

void check_could_be_noarch(Review& review) {
    const Section top = review.sections().front();
    const Nodes tools = top.requirements("build");
    const yaml::Node* pip = item_for(tools, "pip");
    const auto is_for_python = [](const yaml::Node* tool) {
        return has_item(Strings{"pip", "python", "setuptools", "wheel"},
                        recipe::package_name(tool->text));
    };
    // conda-forge asks this only of a new recipe.
    if (!pip || review.is_conda_forge || review.root.find("outputs") ||
        top["build"].find("noarch") || top["build"].find("skip") ||
        !std::ranges::all_of(tools, is_for_python) ||
        !conditions_on_requirements(review, true).empty())
        return;
    review.add("could-be-noarch", pip->position,
               "nothing is compiled, yet the package is built for each platform",
               "add 'noarch: python' to 'build'");
}

void check_pip(Review& review, const Section& section) {
    static const Strings backends = split_words(
        "flit flit_core hatchling jupyter_packaging maturin meson_python pdm_backend pdm_pep517 "
        "poetry poetry_core pymsbuild scikit_build_core setuptools sphinx_theme_builder uv_build "
        "whey");
    for (const yaml::Node* command : scalars_in(section["build"]["script"]))
        if (has_text(command->text, " setup.py install"))
            review.add("setup-py-install", command->position,
                       "setuptools has retired 'setup.py install'",
                       "run 'python -m pip install .'");
    Nodes tools = section.requirements("host");
    if (tools.empty()) tools = section.requirements("build");
    const auto is_backend = [&](const yaml::Node* item) {
        return item->text.starts_with("$unknown") ||
               has_item(backends, variant::key_of(recipe::package_name(item->text)));
    };
    const yaml::Node* pip = item_for(tools, "pip");
    if (pip && std::ranges::none_of(tools, is_backend) && !is_backend(&section.name()))
        review.add("missing-build-backend", pip->position,
                   "pip is required, but no backend for it to build with",
                   "add the one that pyproject.toml names, or else setuptools");
}

void check_own_minimum(Review& review, const Position& where, const std::string& own) {
    if (!review.is_conda_forge || !variant::is_version(own)) return;
    const auto shared = review.pinned("python_min", "linux-64");
    if (shared && variant::compare_versions(own, *shared) <= 0)
        review.add("redundant-python-min", where,
                   "python_min is set to " + own + ", and the pinning already has " + *shared,
                   "remove this line");
}

void check_python_lines(Review& review) {
    const diagnose::Pattern minimum(
        R"(\{%-?\s*set\s+python_min\s*=\s*["'](?P<version>[\d.]+)["'])"),
        as_text(R"(is_abi3\s*[=!]=\s*["'](true|false)["'])"),
        site_packages(
            R"(^\s*(- +)?(then: +)?(export +)?SP_DIR\s*=|(?i:%PREFIX%[\\/]+Lib[\\/]+site-packages))");
    const TextFile& file = review.subject.written;
    for (const int number : file.all()) {
        const std::string_view code = file.code_on(number);
        const Position where{file.path, number};
        if (diagnose::Captures found; has_text(code, "python_min") && minimum.find(code, found))
            check_own_minimum(review, where, found.at("version").front());
        if (has_text(code, "is_abi3") && as_text.matches(code))
            review.add("abi3-as-text", where, "is_abi3 is true or false, and is compared with text",
                       "write 'is_abi3' or 'not is_abi3'");
        if (!review.is_meta_yaml && site_packages.matches(code))
            review.add("own-sp-dir", where, "the path of site-packages is worked out by hand",
                       "use SP_DIR, which rattler-build sets");
    }
    const yaml::Node& own = review.root["context"]["python_min"];
    if (own.is_scalar()) check_own_minimum(review, own.position, own.text);
}

} // namespace

void review_python(Review& review) {
    for (const Section& section : review.packages()) EveryPythonCheck(review, section).run();
    for (const Section& section : review.sections()) check_pip(review, section);
    // A condition that does not parse has kept the recipe from rendering.
    if (!review.subject.renderings.empty()) check_noarch_conditions(review);
    check_could_be_noarch(review);
    check_python_lines(review);
}

} // namespace megabuild::lint
