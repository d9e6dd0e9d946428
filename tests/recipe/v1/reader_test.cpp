#include "helpers.hpp"
#include "recipe/conda_functions.hpp"
#include "variant/stack.hpp"

#include <doctest/doctest.h>

using namespace megabuild;
using doctest::Contains;

namespace {

const std::string package = "package: {name: demo, version: '1.2.3'}\n";
const std::string variants =
    "python: ['3.11', '3.12']\nblas: [mkl, openblas]\nmkl: ['2025']\nlib_z: ['1']\n";

recipe::Rendering render(const std::string& text) {
    const recipe::Folder folder{"recipe", {{"recipe.yaml", text}}};
    const variant::Stack stack({.variants = variant::File{"variants.yaml", variants}});
    return recipe::open(folder, recipe::Format::recipe_yaml)
        ->render({stack.on("linux-64", {}), "linux-64", "linux-64"});
}

/// Each output's used keys, less the platform.
std::string uses(const std::string& text) {
    Strings lines;
    for (auto& rendered : render(text).outputs) {
        rendered.output.variant.erase("target_platform");
        lines.push_back(variant::describe(rendered.output.variant));
    }
    return join(lines, "; ");
}

doctest::String refusal(const std::string& text) {
    return refusal_of([&] { render(text); }).c_str();
}

} // namespace

TEST_CASE("a requirement uses a key only when it is bare, and in build or host") {
    CHECK(uses(package + "requirements: {host: [lib-z, mkl >=1], run: [python]}") == "lib_z=1");
    CHECK(uses(package + "requirements:\n  host:\n  - ${{ blas }}") ==
          "blas=mkl, mkl=2025; blas=openblas");
}

TEST_CASE("only the branch that holds counts, except in a script") {
    const std::string branch = "  - if: win\n    then: x ${{ mkl }} ${{ PREFIX }}\n";
    CHECK(uses(package + "requirements:\n  run:\n" + branch).empty());
    CHECK(uses(package + "build:\n  script:\n" + branch) == "mkl=2025");
}

TEST_CASE("a context entry hides a key unless the context reads it") {
    const std::string use = package + "about:\n  summary: ${{ blas }}\n";
    CHECK(uses("context: {blas: mine}\n" + use).empty());
    CHECK(uses("context:\n  blas: ${{ blas | upper }}\n" + use) == "blas=mkl; blas=openblas");
}

TEST_CASE("use_keys, ignore_keys and noarch change the used keys") {
    const std::string host = package + "requirements: {host: [python]}\n";
    CHECK(uses(host + "build: {variant: {use_keys: [lib-z], ignore_keys: [python]}}") == "lib_z=1");
    CHECK(uses(host + "build: {noarch: python}").empty());
}

TEST_CASE("a skip drops variants, and one that cannot be evaluated does not hold") {
    CHECK(uses(package + "build:\n  skip:\n  - match(python, '<3.12')\n  - py < 38\n") ==
          "python=3.12");
}

TEST_CASE("outputs follow what they pin, and split as it does") {
    const auto outputs = render(R"(
recipe: {version: '1.2.3'}
outputs:
- package: {name: tool}
  requirements:
    run:
    - ${{ pin_subpackage('core', exact=True) }}
    run_constraints:
    - ${{ pin_subpackage('core', upper_bound='x.x') }}
- package: {name: core}
  build:
    string: ${{ blas }}_0
)")
                             .outputs;
    REQUIRE(outputs.size() == 4);
    CHECK(outputs[1].output.name == "core");
    CHECK(outputs[2].output.run_requirements == Strings{"core ==1.2.3 mkl_0"});
    CHECK(outputs[3].output.run_requirements == Strings{"core ==1.2.3 openblas_0"});
    CHECK(outputs[3].output.run_constraints == Strings{"core >=1.2.3,<1.3.0a0"});
}

TEST_CASE("an output has the sources of what it inherits, then its own") {
    const auto outputs = render(R"(
recipe: {version: '1'}
source:
- {if: win, then: {path: windows}, else: {url: ['a/${{ mkl }}', b], patches: [p]}}
outputs:
- {staging: {name: tree}, source: {git: repo, tag: v1}}
- {package: {name: core}, inherit: tree}
- {package: {name: notes}, source: {path: docs}}
)")
                             .outputs;
    using Sources = std::vector<recipe::Source>;
    CHECK(outputs.at(1).output.sources ==
          Sources{{{"url", "a/2025"}}, {{"git", "repo"}, {"tag", "v1"}}});
    CHECK(outputs.at(2).output.sources == Sources{{{"url", "a/2025"}}, {{"path", "docs"}}});
}

// These follow the source of rattler-build 0.74. The release in brackets is the first to agree.
TEST_CASE(
    "an output that inherits a staging output has its keys and the top level's build (0.64)") {
    const auto outputs = render(R"(
recipe: {version: '1'}
build: {number: 4, string: '${{ blas }}_${{ build_number }}'}
outputs:
- {staging: {name: tree}, build: {script: 'make ${{ mkl }}'}}
- {package: {name: core}, inherit: tree}
)")
                             .outputs;
    CHECK(outputs.back().output.build_string == "openblas_4");
    CHECK(outputs.back().output.variant.at("mkl") == "2025");
}

TEST_CASE("paths may name the build's folders (0.67), and SHLIB_EXT is known (0.68)") {
    CHECK(uses(package + "source: {path: ., patches: ['${{ SRC_DIR }}/${{ mkl }}']}\n"
                         "about: {license_file: '${{ PREFIX }}/LICENSE'}") == "mkl=2025");
    CHECK(refusal(package + "source: {path: ., patches: ['${{ PREFIX }}/a']}") ==
          Contains("'PREFIX' is undefined"));
    CHECK(render(package + "build: {string: 'a${{ SHLIB_EXT }}'}")
              .outputs.at(0)
              .output.build_string == "a.so");
}

TEST_CASE("a range among the run constraints closes no cycle (0.68)") {
    const auto outputs = render(R"(
recipe: {version: '1'}
outputs:
- {package: {name: core}, requirements: {run_constraints: ["${{ pin_subpackage('tool') }}"]}}
- {package: {name: tool}, requirements: {host: [core]}}
)")
                             .outputs;
    CHECK(outputs.at(0).output.run_constraints == Strings{"tool >=1,<2.0a0"});
}

TEST_CASE("a recipe may have $schema and build steps (0.72)") {
    CHECK(uses("$schema: https://example.org/schema.json\n" + package).empty());
    CHECK(uses(package +
               "build:\n  steps:\n  - {if: lib_z == '2', run: 'make ${{ mkl }} ${{ PREFIX }}'}") ==
          "lib_z=1, mkl=2025");
}

TEST_CASE("a broken recipe.yaml gives its file, line and variant") {
    CHECK(refusal(package + "build: [\n") == Contains("recipe/recipe.yaml:3: error: invalid YAML"));
    CHECK(refusal(package + "about:\n  summary: ${{ 1 + }}\n") ==
          Contains("recipe/recipe.yaml:3: error"));
    const auto undefined = refusal(
        package + "requirements:\n  run:\n  - if: blas == 'openblas'\n    then: ${{ nope }}\n");
    CHECK(undefined == Contains("recipe/recipe.yaml:5: error"));
    CHECK(undefined == Contains("(for linux-64, blas=openblas)"));
    CHECK(refusal(package + "requirments: {}\n") == Contains("did you mean 'requirements'"));
    CHECK(refusal(package + "requirements:\n  run:\n  - if: linux\n") ==
          Contains(":4: error: this 'if' has no 'then'"));
    CHECK(refusal(package + "build:\n  number: one\n") ==
          Contains(":3: error: the build number 'one'"));
    CHECK(refusal("outputs:\n- " + package + "  inherit: tree\n") ==
          Contains(":3: error: no staging output is named 'tree'"));
}

TEST_CASE("a cycle among outputs is named") {
    CHECK(refusal(R"(recipe: {version: '1'}
outputs:
- {package: {name: outside}, requirements: {host: [first]}}
- {package: {name: first}, requirements: {host: [second >=1]}}
- {package: {name: second}, requirements: {build: [first]}}
)") == Contains("recipe.yaml:4: error: outputs need one another in a cycle: first -> second -> "
                "first (for linux-64)"));
}

TEST_CASE("conda's functions name toolchain packages and ranges") {
    const variant::Choice keys{
        {"c_compiler", "clang"}, {"c_compiler_version", "19"}, {"cdt_name", "conda"}};
    const recipe::Lookup lookup = [&](const auto& key) {
        return keys.contains(key) ? &keys.at(key) : nullptr;
    };
    CHECK(recipe::compiler("c", "linux-64", lookup, recipe::Format::meta_yaml) ==
          "clang_linux-64 19.*");
    CHECK(recipe::compiler("cxx", "osx-64", lookup, recipe::Format::recipe_yaml) ==
          "clangxx_osx-64");
    CHECK(recipe::cdt("mesa >=1", "linux-aarch64", lookup) == "mesa-conda-aarch64 >=1");
    CHECK(recipe::pinned_range("1", "x.x", "x.x.x") == ">=1,<1.0.1.0a0");
    CHECK(recipe::pinned_range("9d", "", "x") == "<10a");
    CHECK(recipe::pinned_range("1.2.3", "x.x", "2.4") == ">=1.2,<2.4");
    CHECK(recipe::match("3.13.* *_cp313", ">=3.13"));
    CHECK(recipe::package_name("conda-forge::numpy>=2") == "numpy");
}
