#include "lint/codes.hpp"

#include <map>

namespace megabuild::lint {
namespace {

const Strings common_codes = split_words(
    "old-selector unknown-selector unused-key key-case-clash no-tests silenced-test "
    "missing-license-file missing-checksum loose-core-pin python-in-core same-file-name "
    "missing-stdlib cuda-host-compiler cuda-architecture core-per-python windows-path stale-recipe "
    "stale-ci-file unknown-key wrong-type invalid-name invalid-version invalid-license "
    "invalid-license-family pin-spelling wrong-pin-function old-requirement could-be-noarch "
    "unused-bld-bat shellcheck invalid-setting conflicting-setting old-macos-sdk");

const Strings house_codes = split_words(
    "missing-about missing-maintainers missing-build-number feedstock-name two-recipes "
    "section-order selector-spacing jinja-spacing final-newline unquoted-number noarch-selector "
    "noarch-python-bound python-min redundant-python-min latest-python-untested abi3-unaudited "
    "abi3-workaround abi3-as-text own-sp-dir missing-build-backend setup-py-install "
    "language-not-in-run language-bound direct-stdlib overridden-pin wheel-source old-pypi-url "
    "unbundled-licenses abi3-latest-untested variant-files macos-target retired-setting "
    "old-os-version no-job-files own-workflow");

const std::multimap<std::string, std::string> codes_by_skip_name{
    {"hint_abi3_cross_python_run_exports", "abi3-workaround"},
    {"hint_abi3_missing_abi3audit", "abi3-unaudited"},
    {"hint_noarch_python_test_latest", "latest-python-untested"},
    {"hint_os_version", "old-os-version"},
    {"hint_pip_no_build_backend", "missing-build-backend"},
    {"hint_python_min", "python-min"},
    {"hint_python_version_independent_test_latest", "abi3-latest-untested"},
    {"hint_rattler_build_sp_dir", "own-sp-dir"},
    {"hint_redundant_python_min", "redundant-python-min"},
    {"lint_noarch_selectors", "noarch-selector"},
    {"lint_stdlib", "missing-stdlib"},
    {"lint_stdlib", "direct-stdlib"},
};

} // namespace

void require_code(const std::string& code, const Position& where) {
    if (has_item(common_codes, code) || is_house_rule(code)) return;
    Strings all = common_codes;
    all.insert(all.end(), house_codes.begin(), house_codes.end());
    throw InputError(where, "no lint has the code '" + code + "'",
                     nearest(code, all) ? suggest(code, all)
                                        : "a finding's code stands in brackets at its end");
}

bool is_house_rule(const std::string& code) {
    return has_item(house_codes, code);
}

Strings skip_names() {
    Strings names;
    for (const auto& [name, _] : codes_by_skip_name) add_once(names, name);
    return names;
}

Strings codes_skipped_by(const std::string& name) {
    Strings codes;
    for (const auto& [known, code] : codes_by_skip_name)
        if (known == name) codes.push_back(code);
    return codes;
}

} // namespace megabuild::lint
