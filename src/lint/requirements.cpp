#include "lint/review.hpp"

#include "recipe/conda_functions.hpp"

namespace megabuild::lint {
namespace {

constexpr std::string_view comparison_marks = "<>=!~";

/// "numpy >=1.2,<2" for "numpy>= 1.2, <2".
std::string usual_spelling(std::string_view requirement) {
    const auto name_end = std::min(requirement.find_first_of(" \t<>=!~"), requirement.size());
    std::string text(requirement.substr(0, name_end));
    bool joins = false;
    for (const auto& word : split_words(requirement.substr(name_end))) {
        text += (joins || word.starts_with(',') || word.starts_with('|') ? "" : " ") + word;
        joins = has_item(comparison_marks, word.back()) || word.back() == ',' || word.back() == '|';
    }
    return text;
}

/// Whether the version goes on into a build string, as in "=1.2=h0_0".
bool has_joined_build(const std::string& version) {
    for (std::size_t at = 1; at < version.size(); ++at)
        if (version[at] == '=' && (is_word_letter(version[at - 1]) || version[at - 1] == '*'))
            return true;
    return false;
}

void check_spelling(Review& review, const yaml::Node& item) {
    const std::string text = join(split_words(item.text), " ");
    if (text.empty() || text.starts_with('$') || has_text(text, "[")) return;
    const std::string usual = usual_spelling(text);
    const Strings fields = split_words(usual);
    if (review.is_meta_yaml && is_known(item) &&
        (fields.size() > 3 || (fields.size() > 1 && has_joined_build(fields[1])))) {
        review.add("pin-spelling", item.position,
                   "conda-build may misread the requirement '" + text + "'",
                   "write its name, version and build as three words, and join bounds with ','");
    } else if (usual != text) {
        Finding* finding = review.add(
            "pin-spelling", item.position,
            "the requirement on '" + fields.front() + "' has its spaces in the wrong place",
            is_known(item) ? "write '" + usual + "'"
                           : "put one space after the name, and none inside the version");
        // The version may be a template, so the name and its comparison may be all there is to see.
        const auto start = [](const std::string& whole) {
            return whole.substr(0,
                                whole.find_first_not_of(" <>=!~", whole.find_first_of(" <>=!~")));
        };
        review.offer(finding, start(text), start(usual));
        review.offer(finding, item.text, usual);
    }
}

void check_spellings(Review& review, const Section& section) {
    // rattler-build reads any spelling alike.
    if (!review.is_meta_yaml && !review.is_conda_forge) return;
    for (const yaml::Node* lists : {&section["requirements"], &section["test"]["requires"]})
        for (const yaml::Node* item : scalars_in(*lists)) check_spelling(review, *item);
}

void check_pin_functions(Review& review) {
    std::set<std::string> own;
    bool knows_all = true;
    for (const Section& section : review.sections()) {
        if (!section.is_top || !review.root.find("recipe")) own.insert(section.name().text);
        knows_all &= is_known(section.name());
    }
    for (const auto& target : review.subject.renderings)
        for (const auto& output : target.outputs) own.insert(output.name);
    for (const Section& section : review.sections())
        for (const yaml::Node* lists :
             {&section["requirements"], &section["build"]["run_exports"], &section["run_exports"]})
            for (const yaml::Node* item : scalars_in(*lists)) {
                const std::string& text = item->text;
                const bool is_subpackage = text.starts_with("$pin_subpackage(");
                if (!is_subpackage && !text.starts_with("$pin_compatible(")) continue;
                const auto open = text.find('(') + 1;
                const std::string name = text.substr(open, text.find_first_of(" )") - open);
                if (has_text(name, "$") || own.contains(name) == is_subpackage ||
                    (is_subpackage && !knows_all))
                    continue;
                review.add("wrong-pin-function", item->position,
                           "'" + name + (is_subpackage ? "' is not" : "' is") +
                               " an output of this recipe",
                           is_subpackage ? "correct the name, or use pin_compatible"
                                         : "use pin_subpackage");
            }
}

void check_old_ways(Review& review, const Section& section) {
    for (const char* list : {"build", "host"})
        for (const yaml::Node* item : section.requirements(list)) {
            if (item->text == "numpy x.x")
                review.add("old-requirement", item->position, "'x.x' no longer pins NumPy",
                           "put plain 'numpy' in the host requirements");
            if (item->text == "toolchain")
                review.add("old-requirement", item->position,
                           "the package 'toolchain' no longer sets up the compilers",
                           "use compiler('c') and the like");
        }
    const std::string fix = "use stdlib('c'), and set c_stdlib_version in the variant file";
    for (const yaml::Node* item : section.requirements("build"))
        if (item->text.starts_with("sysroot_linux"))
            review.add("direct-stdlib", item->position, "the sysroot is required by name", fix);
    for (const char* list : {"run", "run_constrained", "run_constraints"})
        for (const yaml::Node* item : section.requirements(list))
            if (item->text.starts_with("__osx >"))
                review.add("direct-stdlib", item->position, "the oldest macOS is required by hand",
                           fix);
}

/// Python and R, in a recipe of one package that is built for each of their versions.
void check_languages(Review& review, const Section& top) {
    if (review.root.find("outputs") || !top["build"]["noarch"].is_null()) return;
    for (const std::string language : {"python", "r-base"}) {
        const yaml::Node* in_host = item_for(top.requirements("host"), language);
        if (in_host && !item_for(top.requirements("run"), language))
            review.add("language-not-in-run", in_host->position,
                       "the package is built with " + language + ", but does not require it to run",
                       "add '" + language + "' to the run requirements");
        if (language == "python" && (!top["build"]["python_version_independent"].is_null() ||
                                     !top["build"]["python"]["version_independent"].is_null()))
            continue;
        for (const char* list : {"host", "run"}) {
            const Nodes items = top.requirements(list);
            if (std::ranges::count(items, language, &yaml::Node::text) > 0) continue;
            for (const yaml::Node* item : items)
                if (item->text.starts_with(language + " >") ||
                    item->text.starts_with(language + " <"))
                    review.add("language-bound", item->position,
                               "the variant decides the version of " + language +
                                   ", and this bound gets in its way",
                               "write plain '" + language + "', and skip the versions that fail");
        }
    }
}

void check_overridden_pins(Review& review) {
    variant::Keys pinned;
    for (const auto& job : review.subject.jobs)
        for (const auto& [key, _] : job.variants) pinned.insert(key);
    // A sibling must be pinned to its own version.
    for (const Section& section : review.packages())
        pinned.erase(variant::key_of(section.name().text));
    for (const Section& section : review.sections()) {
        std::map<std::string, Nodes> by_package;
        for (const yaml::Node* item : section.requirements("host"))
            by_package[recipe::package_name(item->text)].push_back(item);
        for (const auto& [name, items] : by_package) {
            const yaml::Node& item = *items.front();
            const Strings fields = split_words(usual_spelling(item.text));
            const std::string& line = review.line_at(item.position);
            // conda-forge lets a template choose the version in a recipe.yaml.
            if (items.size() > 1 || !pinned.contains(variant::key_of(name)) || fields.size() < 2 ||
                fields[1] == "*" || has_text(fields[1], "$") || has_text(line, "${{") ||
                has_word(line, "python_min"))
                continue;
            review.add("overridden-pin", item.position,
                       "this version takes the place of the pinned one for '" + name + "'",
                       "write plain '" + name +
                           "', and keep a bound on a second line if it needs one");
        }
    }
}

} // namespace

void review_requirements(Review& review) {
    for (const Section& section : review.sections()) {
        check_spellings(review, section);
        check_old_ways(review, section);
    }
    check_languages(review, review.sections().front());
    check_pin_functions(review);
    check_overridden_pins(review);
}

} // namespace megabuild::lint
