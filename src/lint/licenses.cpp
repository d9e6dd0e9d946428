#include "lint/review.hpp"

#include "lint/spdx.hpp"

namespace megabuild::lint {
namespace {

void check_expression(Review& review, const yaml::Node& license) {
    if (trim(license.text).empty() || !is_known(license)) return;
    const auto problem = license_problem(license.text);
    if (!problem) return;
    // conda-build takes any text for a licence.
    if (!review.is_conda_forge && (review.is_meta_yaml || problem->is_only_deprecated)) return;
    Finding* finding =
        review.add("invalid-license", license.position, problem->message, problem->fix);
    if (!problem->meant.empty()) review.offer(finding, problem->written, problem->meant);
}

/// As conda-build compares families.
std::string family_letters(std::string_view family) {
    std::string text = replace_all(to_upper(family), "GENERAL PUBLIC LICENSE", "GPL");
    std::erase_if(text, [](char letter) { return !is_word_letter(letter) || letter == '_'; });
    return replace_all(replace_all(text, "LESSER", "L"), "AFFERO", "A");
}

void check_family(Review& review, const yaml::Node& family) {
    static const Strings families = split_words("AGPL APACHE BSD CC GPL GPL2 GPL3 LGPL MIT MOZILLA "
                                                "NONE OTHER PROPRIETARY PSF PUBLIC-DOMAIN");
    if (!review.is_meta_yaml || !family.is_scalar() || !is_known(family) ||
        std::ranges::count(families, family_letters(family.text), family_letters) > 0)
        return;
    review.add("invalid-license-family", family.position,
               "conda-build knows no licence family '" + family.text + "'",
               suggest(family.text, families));
}

/// Rust and Go link their dependencies into the program, which must then carry their licences.
void check_bundled(Review& review, const Section& section) {
    const Nodes tools = section.requirements("build");
    const auto gathers = [](const yaml::Node* item) { return has_text(item->text, "license"); };
    if (std::ranges::any_of(tools, gathers) || has_text(section.name().text, "license")) return;
    for (const yaml::Node* tool : tools) {
        const bool is_rust = tool->text == "$compiler(rust)";
        if (!is_rust && !tool->text.starts_with("$compiler(go")) continue;
        review.add("unbundled-licenses", tool->position,
                   std::string("nothing gathers the licences of the ") +
                       (is_rust ? "crates" : "Go modules") + " that are linked in",
                   std::string("require ") + (is_rust ? "cargo-bundle-licenses" : "go-licenses") +
                       " to build, and name what it writes in about.license_file");
    }
}

} // namespace

void review_licenses(Review& review) {
    for (const Section& section : review.sections()) {
        check_expression(review, section["about"]["license"]);
        check_family(review, section["about"]["license_family"]);
        if (section.is_top || review.subject.spec) check_bundled(review, section);
    }
}

} // namespace megabuild::lint
