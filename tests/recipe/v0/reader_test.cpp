#include "recipe/reader.hpp"

#include "helpers.hpp"

#include <doctest/doctest.h>

using namespace megabuild;
using doctest::Contains;

namespace {

const std::string package = "package:\n  name: demo\n  version: 1.2.3\n";

std::vector<recipe::Output> outputs_of(const std::string& text) {
    const recipe::Folder folder{"recipe", {{"meta.yaml", text}}};
    const variant::Stack stack(
        {.pinning = config_file("pinning",
                                "python: [3.11, 3.12]\nlib_z: [1.3]\nc_compiler_version: [14]\n")});
    const recipe::Setting setting{stack.on("linux-64", {}), "linux-64", "linux-64", {}, true};
    std::vector<recipe::Output> outputs;
    for (auto& rendered : recipe::open(folder, recipe::Format::meta_yaml)->render(setting).outputs)
        outputs.push_back(std::move(rendered.output));
    return outputs;
}

std::string names(const std::string& text) {
    Strings parts;
    for (const auto& output : outputs_of(text))
        parts.push_back(output.name + "-" + output.version + "-" + output.build_string);
    return join(parts, " ");
}

doctest::String refusal(const std::string& text) {
    return refusal_of([&] { outputs_of(text); }).c_str();
}

} // namespace

TEST_CASE("meta.yaml outputs follow what they need, and take the top level's version and number") {
    CHECK(names(package + R"(build:
  number: 4
outputs:
  - name: bindings
    requirements:
      host:
        - python
      run:
        - python
        - core
  - name: core
    version: 2.0
    build:
      string: cpu_h{{ PKG_HASH }}_{{ PKG_BUILDNUM }}
)") == "core-2.0-cpu_h*_4 bindings-1.2.3-py311h*_4 bindings-1.2.3-py312h*_4");
}

TEST_CASE("meta.yaml requirements get the variant's versions and their pins") {
    const auto outputs = outputs_of(package + R"(outputs:
  - name: core
    version: 2.5.1
  - name: tools
    requirements:
      build:
        - {{ compiler('c') }}
      host:
        - lib-z
        - {{ pin_subpackage('core', exact=True) }}
      run:
        - {{ pin_subpackage('core', max_pin='x.x') }}
        - {{ pin_compatible('lib-z') }}
      run_constrained:
        - {{ pin_subpackage('core', min_pin='x', max_pin=None) }}
)");
    const auto& tools = outputs.at(1);
    CHECK(tools.build_requirements == Strings{"gcc_linux-64 14.*"});
    CHECK(tools.host_requirements == Strings{"lib-z 1.3", "core 2.5.1"});
    CHECK(tools.run_requirements == Strings{"core >=2.5.1,<2.6.0a0", "lib-z"});
    CHECK(tools.run_constraints == Strings{"core >=2"});
}

TEST_CASE("a top level that runs with one of its outputs is a package too") {
    const std::string outputs = "outputs:\n  - name: core\n";
    CHECK(names(package + outputs) == "core-1.2.3-h*_0");
    CHECK(names(package + "requirements:\n  run:\n    - core\n" + outputs) ==
          "core-1.2.3-h*_0 demo-1.2.3-h*_0");
}

TEST_CASE("meta.yaml sources take recipe.yaml's names") {
    const auto outputs = outputs_of(package + R"(source:
  - path: {{ RECIPE_DIR }}/../src
  - {git_url: repo, git_tag: v{{ PKG_VERSION }}}
  - url:
      - first
      - second
)");
    CHECK(outputs.at(0).sources == std::vector<recipe::Source>{{{"path", "./../src"}},
                                                               {{"git", "repo"}, {"rev", "v1.2.3"}},
                                                               {{"url", "first"}}});
}

TEST_CASE("what needs the source is a placeholder, unless the matrix depends on it") {
    CHECK(names("{% set found = load_file_regex(load_file='v.h', regex_pattern='(.+)') %}\n"
                "package:\n  name: demo\n  version: {{ found.group(1).lstrip('v') }}\n"
                "build:\n  number: {{ environ.get('GIT_DESCRIBE_NUMBER', 0) | int + 1 }}\n") ==
          "demo-unknown_until_built-h*_0");
    CHECK(names(package + "about:\n  summary: {{ 'tagged' if GIT_DESCRIBE_TAG else 'not' }}\n") ==
          "demo-1.2.3-h*_0");

    for (const std::string text :
         {"package:\n  name: {{ load_setup_py_data().name }}\n",
          "package:\n  name: demo\nbuild:\n  skip: {{ GIT_DESCRIBE_TAG }}\n",
          "package:\n  name: demo\n{% if GIT_DESCRIBE_TAG %}\nbuild: {skip: true}\n{% endif %}"})
        CHECK(refusal(text) == Contains("not known before the source is fetched"));
}

TEST_CASE("a broken meta.yaml gives its file, line and variant") {
    const std::string loop = "{% for n in range(9) %}\nkey{{ n }}: 1\n{% endfor %}\n";
    const std::string host = "requirements:\n  host:\n    - python\n";
    for (const std::string fault :
         {"  run: a: b", "  run: {{ 1 // 0 }}", "  run: {{ 1 | no_such_filter }}",
          "  run: {{ 1 + }}", "{% endif %}", "  run: {a: b}", "{% if %}"}) {
        CAPTURE(fault);
        const auto report = refusal(package + loop + host + fault + "  # [py == 312]\n");
        CHECK(report == Contains("recipe/meta.yaml:10: error"));
        CHECK(report == Contains("(for linux-64, python=3.12)"));
    }
    CHECK(refusal(package + host + "    - a  # [py >]\n") ==
          Contains("recipe/meta.yaml:7: error: in the selector"));
    CHECK(refusal(package + host + "    - a  # [py == 312 and python < 3]\n") ==
          Contains("python=3.12)"));
    CHECK(refusal(package + "outputs:\n  - name: core\n    script: gone.sh\n") ==
          Contains("recipe/meta.yaml:6: error: the script 'gone.sh'"));
}

TEST_CASE("only a name that is built must be in lower case") {
    const std::string outputs = "outputs:\n  - name: demo_{{ None }}\n";
    CHECK(names(package + "build: {skip: true}\n" + outputs).empty());
    CHECK(refusal(package + outputs) ==
          Contains("meta.yaml:5: error: the package name 'demo_None'"));
}

TEST_CASE("a cycle among meta.yaml outputs is named") {
    CHECK(refusal(package + "outputs:\n  - {name: a, requirements: {host: b}}\n  - {name: b, "
                            "requirements: {run: a}}") ==
          Contains("recipe/meta.yaml:5: error: outputs need one another in a cycle: a -> b -> a "
                   "(for linux-64)"));
}

TEST_CASE("a list of requirements that renders to blanks is empty") {
    const auto outputs =
        outputs_of(package + "outputs:\n  - name: a\n    requirements: {run: \" \"}\n");
    CHECK(outputs.at(0).run_requirements.empty());
}
