#include "ci/job_file.hpp"
#include "helpers.hpp"
#include "plan/feedstock.hpp"

#include <doctest/doctest.h>

using namespace megabuild;
using doctest::Contains;

namespace {

const std::string package = "package: {name: demo, version: '1'}\n";

plan::Inputs inputs(const std::string& recipe, const std::string& pinning,
                    const std::string& platform = "linux-64") {
    return {.recipe = {"recipe", {{"recipe.yaml", recipe}}},
            .targets = {{platform, platform}},
            .pinning = config_file("pinning", pinning)};
}

std::string names(const std::vector<plan::Job>& jobs) {
    Strings result;
    for (const auto& job : jobs) result.push_back(job.name);
    return join(result, " ");
}

std::string targets(const std::string& settings) {
    Strings result;
    for (auto& target : plan::parse_forge_settings({"conda-forge.yml", settings}).targets) {
        const std::string& os_version = target.environment["DEFAULT_LINUX_VERSION"];
        result.push_back(target.platform + ":" + target.provider +
                         (os_version.empty() ? "" : ":" + os_version));
    }
    return join(result, " ");
}

const std::string core_and_bindings = R"(
recipe: {version: '1'}
outputs:
- {package: {name: core}, requirements: {host: [blas]}}
- {package: {name: bindings}, requirements: {host: [blas, python]}}
)";

} // namespace

TEST_CASE("only a key that every output uses splits jobs") {
    const auto jobs = plan::jobs(
        inputs(core_and_bindings, "blas: [b, a]\npython: [3.9, 3.10]\nunused: [1, 2]\n"));
    REQUIRE(names(jobs) == "linux_64_blasa linux_64_blasb");
    CHECK(jobs[0].outputs.size() == 3);
    CHECK(ci::job_file_text(jobs[0]) ==
          "blas:\n- a\npin_run_as_build:\n  python:\n    min_pin: x.x\n    max_pin: x.x\n"
          "python:\n- '3.10'\n- '3.9'\ntarget_platform:\n- linux-64\n");
}

TEST_CASE("a zip group loses unused keys, and lists the rows of the job") {
    const auto jobs = plan::jobs(inputs(core_and_bindings,
                                        "zip_keys: [[python, unused, blas]]\nblas: [a, a, a, b]\n"
                                        "python: [3.9, 3.10, 3.10, 3.9]\nunused: [1, 2, 3, 4]\n"));
    REQUIRE(jobs.size() == 2);
    CHECK(jobs[0].zip_keys == std::vector<Strings>{{"python", "blas"}});
    CHECK(jobs[0].variants.at("python") == Strings{"3.10", "3.9"});
    CHECK(jobs[1].variants.at("python") == Strings{"3.9"});
}

TEST_CASE("a key that only a staging output reads splits jobs") {
    const auto jobs = plan::jobs(inputs(R"(
recipe: {version: '1'}
outputs:
- staging: {name: tree}
  build: {script: {env: {BLAS: '${{ blas }}'}, content: make}}
- {package: {name: core}, inherit: tree}
- {package: {name: notes}}
)",
                                        "blas: [a, b]\n"));
    REQUIRE(names(jobs) == "linux_64_blasa linux_64_blasb");
    REQUIRE(jobs[1].outputs.size() == 3);
    CHECK(jobs[1].outputs[0].staging);
    CHECK(jobs[1].outputs[0].variant.at("blas") == "b");
}

TEST_CASE("a staging output keeps no job alive") {
    CHECK(plan::jobs(inputs("outputs:\n- staging: {name: tree}\n- " + package +
                                "  inherit: tree\n  build: {skip: linux}\n",
                            ""))
              .empty());
}

TEST_CASE("a key stays in the name when skips leave one value") {
    CHECK(names(plan::jobs(inputs(package + "build: {skip: rc}", "rc: [true, false]"))) ==
          "linux_64_rcfalse");
}

TEST_CASE("macOS versions are raised to agree") {
    const auto job =
        plan::jobs(inputs(package + "requirements:\n  build:\n  - ${{ stdlib('c') }}\n",
                          "c_stdlib: sdk\nc_stdlib_version: 10.9\nMACOSX_DEPLOYMENT_TARGET: 10.13\n"
                          "MACOSX_SDK_VERSION: 10.12\n",
                          "osx-64"))
            .at(0);
    for (const char* key : {"c_stdlib_version", "MACOSX_DEPLOYMENT_TARGET", "MACOSX_SDK_VERSION"})
        CHECK(job.variants.at(key) == Strings{"10.13"});
}

TEST_CASE("names drop punctuation, fit Windows paths and may not clash") {
    const std::string recipe =
        package + "requirements: {host: [k]}\nextra: {feedstock-name: demo}\n";
    const auto jobs = plan::jobs(inputs(recipe, "k: ['>=1.* a', " + std::string(300, 'z') + "]"));
    CHECK(jobs.at(0).name == "linux_64_k=1.__a");
    CHECK(jobs.at(1).name.size() == 259 - (37 + 2 * 14) - 5);
    CHECK(jobs.at(1).short_name == jobs.at(1).name.substr(0, 40) + jobs.at(1).name.substr(179));
    CHECK_THROWS_WITH(plan::jobs(inputs(recipe, "k: ['>1', '<1']")), Contains("give one job name"));
}

TEST_CASE("job files quote and fold scalars as PyYAML does") {
    const auto line = [](const std::string& value) {
        return ci::job_file_text({.variants = {{"k", {value}}}}).substr(5);
    };
    for (const std::string bare :
         {"2.10.0", "None", "true", "3.10.* *_cpython", "a:b", "-O2", "1e3", "08", "it's"})
        CHECK(line(bare) == bare + "\n");
    for (const std::string quoted :
         {"14", "2.17", "False", "on", "", "*", "%X%", "a: b", "1_000", "2024-01-02", "1:30"})
        CHECK(line(quoted) == "'" + quoted + "'\n");
    CHECK(line("é\t") == "\"\\xE9\\t\"\n");
    CHECK(line("a\nb") == "'a\n\n  b'\n");
    CHECK(line(std::string(78, 'a') + " b c") == std::string(78, 'a') + " b\n  c\n");
}

TEST_CASE("an explanation gives the history of a key and why it does not split jobs") {
    auto given = inputs(core_and_bindings,
                        "blas: [a]\npython: [3.9, 3.10]\nabi: [x, y]\nzip_keys: [[python, abi]]\n");
    given.migrations = {config_file("migration", "python: [3.11]\n")};
    const auto explanation = plan::explain(given, "python").at(0);
    CHECK(explanation.values.at(0).origin.text() == "migration:1");
    CHECK(explanation.values.at(1).origin.text() == "pinning:2");
    CHECK(explanation.zipped_with == Strings{"abi"});
    CHECK(explanation.used_by == Strings{"bindings"});
    CHECK(explanation.not_used_by == Strings{"core"});
    CHECK_FALSE(explanation.splits_jobs);
    CHECK(has_text(refusal_of([&] { plan::explain(given, "pyhton"); }), "did you mean 'python'"));
}

TEST_CASE("conda-forge.yml chooses targets through the platforms that build them") {
    CHECK(targets("") == "osx-64:azure linux-64:github_actions win-64:github_actions");
    CHECK(targets("build_platform: {osx_arm64: osx_64}\nprovider: {win: None, linux_64: null, "
                  "linux_ppc64le: native}") == "linux-ppc64le:travis osx-64:azure osx-arm64:azure");
    CHECK(targets("provider: {osx: default, win: false, linux_aarch64: default}\nos_version: "
                  "{linux_aarch64: cos7}") ==
          "linux-64:github_actions linux-aarch64:github_actions:cos7 osx-64:github_actions:cos7");
    CHECK_THROWS_WITH(targets("build_platform: {osx-arm64: osx_64}"),
                      Contains("'osx-arm64' is not a platform"));
}
