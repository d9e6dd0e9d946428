"""The checks that compare platforms, jobs or files."""

import pytest
from folders import contents, write
from lint_feedstocks import CBC, FEEDSTOCKS, STDLIB, M, R, S

NOARCH = """\
package: {name: kiwi, version: '1'}
build:
  noarch: generic
requirements:
  run:
    - tqdm
"""
ON_WINDOWS = {M: "    - {}  # [win]\n", R: "    - {{if: win, then: {}}}\n"}


@pytest.mark.parametrize("kind", [M, R])
@pytest.mark.parametrize(
    ("on_windows", "clashes"), [(["colorama"], True), (["colorama", "__win"], False), ([], False)]
)
def test_two_platforms_must_not_write_one_noarch_file(feedstock, kind, on_windows, clashes):
    recipe = NOARCH + "".join(ON_WINDOWS[kind].format(name) for name in on_windows)
    forge = FEEDSTOCKS[kind]["conda-forge.yml"] + "noarch_platforms: [linux_64, win_64]\n"
    write(feedstock.start(kind).folder, {kind: recipe, CBC: "", "conda-forge.yml": forge})

    findings = feedstock.findings("--ignore=no-tests,missing-license-file", status=clashes)

    assert [(one["code"], one["line"]) for one in findings] == [("same-file-name", 3)] * clashes
    for command in (["matrix"], ["rerender", "--no-ci"]):
        said = f"{kind}:3: the jobs for linux-64 and win-64 both write noarch/kiwi-1-"
        assert (said in feedstock.run(*command).stderr) == clashes


@pytest.mark.parametrize(
    "tests",
    [
        "test: {commands: ['x || true']}",
        '"test":\n  commands:\n  - x || true',
        "extra:\n  shared: &shared\n    - x || true\ntest:\n  commands: *shared",
        "{% for name in ['test'] %}\n{{ name }}:\n  commands:\n    - x || true\n{% endfor %}",
    ],
    ids=["flow", "quoted", "alias", "jinja"],
)
def test_tests_are_found_however_the_recipe_is_laid_out(feedstock, tests):
    recipe = f"package: {{name: demo, version: '1'}}\n{tests}\n"
    recipe += "about:\n  license_file: LICENSE\n  summary: |\n    test:\n      y || true\n"
    write(feedstock.start(M).folder, {M: recipe, CBC: ""})

    (finding,) = feedstock.findings()

    assert finding["code"] == "silenced-test"
    assert "x || true" in feedstock.line_of(finding)


def test_a_finding_names_its_platforms_only_if_others_are_spared(feedstock):
    feedstock.start(M).replace(M, STDLIB, STDLIB.replace("}}", "}}  # [unix]")).replace(
        M, "  sha256: 0123abcd\n", ""
    )

    assert [finding["platforms"] for finding in feedstock.findings()] == [[], ["win-64"]]
    assert "recipe/meta.yaml:13: warning: 'libdemo' has a compiler" in feedstock.run("lint").stdout
    assert "(on win-64) [missing-stdlib]\n  fix: " in feedstock.run("lint").stdout


def test_test_scripts_count_as_tests_and_are_read(feedstock):
    feedstock.start(M)
    recipe = "package: {name: demo, version: '1'}\nabout: {license_file: LICENSE}\n"
    write(
        feedstock.folder, {M: recipe, CBC: "", "recipe/run_test.sh": "pytest\r\n./more || true\r\n"}
    )

    found = [
        (one["code"], one["file"], one["line"], one["platforms"]) for one in feedstock.findings()
    ]

    assert found == [("no-tests", M, 1, ["win-64"]), ("silenced-test", "recipe/run_test.sh", 2, [])]


def test_jobs_that_each_compile_the_core_are_counted(feedstock):
    recipe = """\
package: {name: demo, version: '1'}
requirements:
  build:
    - {{ compiler('cxx') }}
    - {{ stdlib('c') }}
    - cmake
  host:
    - python
test: {imports: [demo]}
about: {license_file: LICENSE}
"""
    write(feedstock.start(M).folder, {M: recipe, CBC: ""})

    (finding,) = feedstock.findings()

    assert (finding["code"], finding["line"]) == ("core-per-python", 4)
    assert "save 2 of the 4 compiles" in finding["fix"]
    assert feedstock.replace(M, "- cmake", "- cython").findings() == []


def test_a_source_path_must_fit_on_windows(feedstock):
    write(feedstock.start(S).folder, {"source/" + "kernels/" * 30 + "add.cpp": ""})

    (finding,) = feedstock.findings()

    assert (finding["code"], feedstock.line_of(finding), finding["platforms"]) == (
        "windows-path",
        "source:",
        ["win-64"],
    )
    assert feedstock.replace(S, ", win-64", "").findings() == []


def test_generated_files_must_be_current(feedstock):
    feedstock.start(S).run("rerender")
    assert feedstock.findings() == []

    feedstock.replace(S, '"3.13"', '"3.14"').replace(S, "tbb", "fmt")
    before = contents(feedstock.folder)
    job_file, recipe = feedstock.findings(status=1)

    assert (job_file["code"], recipe["code"]) == ("stale-ci-file", "stale-recipe")
    assert "3.13" in feedstock.line_of(recipe)
    assert contents(feedstock.folder) == before
    feedstock.run("rerender")
    assert feedstock.findings() == []


def test_a_workflow_must_be_current_if_there_is_one(feedstock):
    feedstock.start(S).run("rerender")
    (workflow,) = [
        path
        for path in feedstock.folder.glob(".github/workflows/*")
        if "win_64" in path.read_text()
    ]
    workflow.write_text(workflow.read_text().replace("win_64", "win_32"))

    (finding,) = feedstock.findings()

    assert finding["code"] == "stale-ci-file"
    assert "win_32" in feedstock.line_of(finding)
    workflow.unlink()
    assert feedstock.findings() == []
