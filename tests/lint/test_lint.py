"""Each lint on a recipe that is clean, and on the same recipe with one mistake."""

import json
from pathlib import Path

import pytest
from folders import contents, write
from projects import ROOT

PINNING = """\
python:
  - "3.12"
  - "3.13"
cxx_compiler:
  - gxx     # [unix]
  - vs2022  # [win]
cxx_compiler_version: ["14"]  # [unix]
c_stdlib:
  - sysroot  # [unix]
  - vs       # [win]
cuda_compiler: cuda-nvcc
cuda_compiler_version: "12.9"
"""
CONFIG = """\
flavor:
  - plain
"""
META = """\
package:
  name: demo-split
  version: "1.0"
source:
  url: https://example.org/demo.tar.gz
  sha256: 0123abcd
outputs:
  - name: libdemo
    script: core.sh
    build:
      string: h{{ PKG_HASH }}_{{ flavor }}
    requirements:
      build:
        - {{ compiler('cxx') }}
        - {{ compiler('cuda') }}
        - {{ stdlib('c') }}
      host:
        - zlib  # [linux or win]
      run:
        - tbb
    test:
      commands:
        - demo-selftest
  - name: demo
    build:
      string: py{{ CONDA_PY }}_0
    requirements:
      host:
        - python
        - libdemo
      run:
        - python
        - {{ pin_subpackage('libdemo', exact=True) }}
    test:
      imports:
        - demo
about:
  license_file: LICENSE
"""
RECIPE = """\
recipe:
  name: demo-split
  version: "1.0"
source:
  url: https://example.org/demo.tar.gz
  sha256: 0123abcd
outputs:
  - package:
      name: libdemo
    build:
      script:
        env:
          TORCH_CUDA_ARCH_LIST: "7.5;9.0+PTX"
        content: make ${{ flavor }}
    requirements:
      build:
        - ${{ compiler('cxx') }}
        - ${{ compiler('cuda') }}
        - ${{ stdlib('c') }}
      host:
        - if: linux or win
          then: zlib
      run:
        - tbb
    tests:
      - script: demo-selftest
  - package:
      name: demo
    build:
      string: h${{ hash }}_0
      skip:
        - osx
    requirements:
      host:
        - python
        - libdemo
      run:
        - python
        - ${{ pin_subpackage('libdemo', exact=True) }}
    tests:
      - python: {imports: [demo]}
about:
  license_file: LICENSE
"""
SPEC = """\
schema_version: 1
name: demo
version: "1.0"
source:
  path: source
about:
  license_file: LICENSE
matrix:
  platform: [linux-64, win-64]
  python: ["3.12", "3.13"]
  cuda: [none, "12.9"]
pins:
  zlib: ["1.3"]
build:
  defines:
    CMAKE_CUDA_ARCHITECTURES: "75;90-real"
core:
  requirements:
    host: [zlib]
    run: [tbb]
  tests:
    - script: demo-selftest
bindings:
  imports: [demo]
"""
FORGE = "provider: {linux_64: azure, win_64: azure, osx_64: None}\n"
CBC, M, R, S = (
    "recipe/conda_build_config.yaml",
    "recipe/meta.yaml",
    "recipe/recipe.yaml",
    "megabuild.yaml",
)
FEEDSTOCKS = {
    M: {
        M: META,
        CBC: CONFIG,
        "conda-forge.yml": FORGE,
        "recipe/core.sh": 'export CUDAARCHS="75;90"\nmake\n',
    },
    R: {R: RECIPE, CBC: CONFIG, "conda-forge.yml": FORGE + "conda_build_tool: rattler-build\n"},
    S: {S: SPEC, "source/LICENSE": "", "source/CMakeLists.txt": ""},
}


@pytest.fixture
def feedstock(tmp_path, megabuild):
    class Feedstock:
        folder = tmp_path / "my féedstock"

        def start(self, kind):
            write(tmp_path, {"pinning.yaml": PINNING})
            write(self.folder, FEEDSTOCKS[kind])
            return self

        def replace(self, name, old, new):
            text = (self.folder / name).read_text()
            assert old in text
            write(self.folder, {name: text.replace(old, new, 1)})
            return self

        def run(self, command, *arguments, status=0):
            pinning = [] if (self.folder / S).exists() else ["-e", tmp_path / "pinning.yaml"]
            return megabuild(command, *pinning, *arguments, status=status, cwd=self.folder)

        def findings(self, *arguments, status=0):
            return json.loads(self.run("lint", "--json", *arguments, status=status).stdout)[
                "findings"
            ]

        def line_of(self, finding):
            return (self.folder / finding["file"]).read_text().splitlines()[finding["line"] - 1]

    return Feedstock()


@pytest.mark.parametrize("kind", FEEDSTOCKS)
def test_a_sound_recipe_is_clean(feedstock, kind):
    assert feedstock.start(kind).run("lint", "--strict").stdout == "No findings\n"


def test_a_selector_may_call_what_the_evaluator_has(feedstock):
    feedstock.start(M).replace(M, "[linux or win]", "[len(tuple()) == 0]")
    assert feedstock.findings() == []


@pytest.mark.parametrize("recipe", sorted((ROOT / "recipes").iterdir()), ids=lambda path: path.name)
def test_the_shipped_recipes_are_clean(megabuild, recipe):
    assert megabuild("lint", "--strict", recipe).stdout == "No findings\n"


STDLIB, EXACT = "        - {{ stdlib('c') }}\n", ", exact=True"
# The code, the recipe, the file with the edit, the edit, a part of the finding's line and a part of
# what it says.
WARNINGS = [
    ("old-selector", M, M, "[linux or win]", "[linux and py27]", "zlib", "py==27"),
    ("old-selector", M, M, "[linux or win]", "[not py311]", "zlib", "py==311"),
    ("old-selector", R, R, "- osx", "- py311", "py311", 'match(python, "3.11.*")'),
    ("old-selector", R, R, "- tbb", "- tbb  # [linux]", "tbb", "only a comment"),
    ("old-selector", S, S, "run: [tbb]", "run: [tbb]  # [win]", "tbb", "only a comment"),
    (
        "unknown-selector",
        M,
        M,
        "[linux or win]",
        "[linux or windows]",
        "zlib",
        "did you mean 'win'?",
    ),
    (
        "unknown-selector",
        M,
        CBC,
        "  - plain",
        "  - plain\n  - rich  # [linxu]",
        "rich",
        "did you mean 'linux'?",
    ),
    (
        "unknown-selector",
        M,
        M,
        "run:\n        - tbb",
        "run: [tbb]",
        "tbb",
        "each item on its own line",
    ),
    ("unknown-selector", R, R, "- osx", "- flavour == 'rich'", "flavour", "did you mean 'flavor'?"),
    ("unknown-selector", M, M, "[linux or win]", "[linux] no MSVC (yet)", "zlib", "always counts"),
    ("old-selector", M, M, "[linux or win]", "[py < 3.12]", "zlib", "leave out the dot"),
    (
        "silenced-test",
        M,
        M,
        "demo-selftest",
        "export A=1 && demo-selftest || true",
        "selftest",
        "|| true",
    ),
    (
        "silenced-test",
        M,
        M,
        "demo-selftest",
        "demo-selftest || echo failed",
        "selftest",
        "|| echo failed",
    ),
    ("unused-key", M, CBC, "flavor:", "colour: red\nflavor:", "colour", "'colour'"),
    ("unused-key", R, CBC, "flavor:", "colour: red\nflavor:", "colour", "'colour'"),
    ("unused-key", S, S, "pins:", "pins:\n  libpng: ['1.6']", "libpng", "'libpng'"),
    ("unused-key", S, S, "matrix:", "matrix:\n  simd: [avx, sse]", "simd", "'simd'"),
    (
        "key-case-clash",
        M,
        CBC,
        "flavor:",
        "FLAVOR: [x]  # [FLAVOR or True]\nflavor:",
        "flavor",
        "'FLAVOR'",
    ),
    (
        "no-tests",
        M,
        M,
        "    test:\n      imports:\n        - demo\n",
        "",
        "name: demo",
        "'demo' has no tests",
    ),
    ("no-tests", M, M, "- demo\n", "- demo  # [py>312]\n", "name: demo", "in some variants"),
    (
        "no-tests",
        R,
        R,
        "- script: demo-selftest",
        "- {if: unix, then: {script: x}}",
        "package",
        "'libdemo'",
    ),
    (
        "silenced-test",
        M,
        M,
        "demo-selftest",
        "demo-selftest || true  # [linux or win]",
        "selftest",
        "|| true",
    ),
    (
        "silenced-test",
        R,
        R,
        "demo-selftest",
        "|\n          cd x\n          pytest || exit 0",
        "pytest",
        "|| exit 0",
    ),
    ("silenced-test", S, S, "demo-selftest", '"demo-selftest ||true"', "selftest", "|| true"),
    (
        "missing-license-file",
        M,
        M,
        "license_file: LICENSE",
        "license: MIT",
        "about",
        "about.license_file",
    ),
    (
        "missing-license-file",
        R,
        R,
        "license_file: LICENSE",
        "license: MIT",
        "about",
        "about.license_file",
    ),
    ("missing-license-file", S, S, "LICENSE", "COPYING", "COPYING", "'COPYING'"),
    ("missing-checksum", M, M, "0123abcd", "0123abcd  # [win]", "url", "demo.tar.gz"),
    ("missing-checksum", R, R, "  sha256: 0123abcd\n", "", "url", "demo.tar.gz"),
    ("loose-core-pin", M, M, EXACT, "", "pin_subpackage", "exact=True"),
    (
        "loose-core-pin",
        M,
        M,
        "{{ pin_subpackage('libdemo', exact=True) }}",
        "libdemo 1.0",
        "libdemo 1.0",
        "'libdemo'",
    ),
    ("loose-core-pin", R, R, EXACT, ", upper_bound='x.x'", "pin_subpackage", "exact=True"),
    ("python-in-core", M, M, "- tbb", "- python >=3", "python >=3", "'libdemo'"),
    ("python-in-core", R, R, "then: zlib", "then: python 3.12.*", "python 3.12", "run exports"),
    ("missing-stdlib", M, M, STDLIB, "", "compiler('cxx')", "stdlib('c')"),
    ("missing-stdlib", R, R, "- ${{ stdlib('c') }}", "- cmake", "compiler('cxx')", "stdlib('c')"),
]
NEWER_GCC = "cxx_compiler_version: ['15']  # [unix]\nflavor:"
ERRORS = [
    ("old-selector", R, R, "if: linux or win", "if: py311", "py311", 'match(python, "3.11.*")'),
    ("unknown-selector", R, R, "if: linux or win", "if: darwin", "darwin", "did you mean 'osx'?"),
    (
        "same-file-name",
        M,
        M,
        "py{{ CONDA_PY }}_0",
        "fixed_0",
        "fixed_0",
        "(python=3.12) and (python=3.13)",
    ),
    ("same-file-name", R, R, "h${{ hash }}_0", "fixed_0", "fixed_0", "demo-1.0-fixed_0"),
    (
        "cuda-host-compiler",
        M,
        CBC,
        "flavor:",
        NEWER_GCC,
        "cxx_compiler_version",
        "CUDA 12.9 rejects gcc 15",
    ),
    ("cuda-host-compiler", R, CBC, "flavor:", NEWER_GCC, "cxx_compiler_version", "gcc 14 or older"),
    (
        "cuda-host-compiler",
        S,
        S,
        "pins:",
        "pins:\n  cxx_compiler_version: ['15']",
        "cxx_compiler",
        "rejects gcc 15",
    ),
    ("cuda-architecture", M, "recipe/core.sh", "75;", "35;", "CUDAARCHS", "dropped in CUDA 12.0"),
    ("cuda-architecture", R, R, "7.5;", "11.0;", "TORCH_CUDA", "came with CUDA 13.0"),
    ("cuda-architecture", S, S, "75;", "37-virtual;", "CMAKE_CUDA", "37-virtual"),
]


@pytest.mark.parametrize(
    ("severity", "code", "kind", "file", "old", "new", "on_line", "said"),
    [("warning", *case) for case in WARNINGS] + [("error", *case) for case in ERRORS],
    ids=[f"{case[0]}-{Path(case[1]).stem}" for case in WARNINGS + ERRORS],
)
def test_one_mistake_gives_one_finding(
    feedstock, severity, code, kind, file, old, new, on_line, said
):
    (finding,) = feedstock.start(kind).replace(file, old, new).findings(status=severity == "error")

    assert (finding["code"], finding["severity"], finding["file"]) == (code, severity, file)
    assert on_line in feedstock.line_of(finding)
    assert said in finding["message"] + finding["fix"]


GUARDED = 'if [[ $cuda_compiler_version == 11.8 ]]; then\nexport CUDAARCHS="35"\nfi\n'
NEAR_MISSES = [
    (M, M, "[linux or win]", "[py>=311 and flavor == 'plain' or os.environ.get('CI')]"),
    (M, CBC, "flavor:", "docker_image: example/image\nflavor:"),
    (M, CBC, "flavor:", "zlib: '1.3'\nflavor:"),
    (M, CBC, "flavor:", "FLAVOR: [x]  # [linux and (FLAVOR or True)]\nflavor:"),
    (M, M, "- demo-selftest", "- demo-selftest\n        - rm scratch.txt || true"),
    (M, M, "- demo-selftest", "- grep secret demo.pc && exit 1 || exit 0"),
    (M, M, "script: core.sh", "script: make clean || true"),
    (M, M, "sha256", "md5"),
    (M, M, "{{ pin_subpackage('libdemo', exact=True) }}", "libdemo 1.0 h*_plain"),
    (M, "recipe/core.sh", "make\n", GUARDED),
    (
        M,
        "recipe/core.sh",
        "make",
        'sed -i "s/CMAKE_CUDA_ARCHITECTURES=35/CMAKE_CUDA_ARCHITECTURES=80/" Makefile',
    ),
    (
        M,
        "recipe/core.sh",
        "make",
        'test $cuda_compiler_version = 11.8 && \\\nexport CUDAARCHS="35;80"',
    ),
    (M, "recipe/core.sh", "make", 'OLD_CUDAARCHS="35;50"'),
    (M, "recipe/core.sh", "make", "export CUDAARCHS=35\nunset CUDAARCHS"),
    (M, M, "- demo-selftest", "- demo-selftest || (echo failed && exit 1)"),
    (M, "recipe/core.sh", "export", "export CUDAARCHS=35\nexport"),
    (M, CBC, "flavor:", "cxx_compiler_version: ['13']  # [unix]\nflavor:"),
    (R, R, "- tbb", "- tbb  # see [the notes]"),
    (R, R, "- osx", "- colour is defined"),
    (
        R,
        R,
        "  host:\n        - if",
        "  ignore_run_exports: {by_name: [python]}\n      host:\n"
        "        - python 3.12.*\n        - if",
    ),
    (S, S, '"75;90-real"', "{if: cuda == '12.9', then: '75', else: '35'}"),
]


@pytest.mark.parametrize(("kind", "file", "old", "new"), NEAR_MISSES)
def test_what_only_looks_like_a_mistake_is_clean(feedstock, kind, file, old, new):
    assert feedstock.start(kind).replace(file, old, new).findings() == []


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


@pytest.mark.parametrize(
    ("line", "codes"),
    [
        ("- demo-selftest || true  # lint: ignore silenced-test", []),
        (
            "# lint: ignore no-tests, silenced-test because of a race, sadly\n"
            "        # More.\n        - x || true",
            [],
        ),
        ("- x || true\n        # lint: ignore-all silenced-test", []),
        ("- x || true  # lint: ignore no-tests", ["silenced-test"]),
        ("- x || true  # lint: ignore silenced-test\n        - y || true", ["silenced-test"]),
    ],
)
def test_a_comment_silences_one_code(feedstock, line, codes):
    assert [
        one["code"] for one in feedstock.start(M).replace(M, "- demo-selftest", line).findings()
    ] == codes


def test_strict_fails_on_warnings_that_are_not_ignored(feedstock):
    feedstock.start(M).replace(M, EXACT, "")

    assert len(feedstock.findings("--strict", status=1)) == 1
    assert feedstock.findings("--strict", "--ignore", "no-tests,loose-core-pin") == []


def test_a_misspelt_code_is_refused(feedstock):
    assert (
        "did you mean 'no-tests'?"
        in feedstock.start(M).run("lint", "--ignore=no-test", status=2).stderr
    )
    feedstock.replace(M, "- tbb", "- tbb  # lint: ignore no-test")
    assert (
        "meta.yaml:20: error: no lint has the code 'no-test'"
        in feedstock.run("lint", status=2).stderr
    )


@pytest.mark.parametrize("kind", FEEDSTOCKS)
def test_crlf_and_a_byte_order_mark_change_nothing(feedstock, kind):
    expected = (
        feedstock.start(kind).replace(kind, "demo-selftest", "demo-selftest || true").findings()
    )
    write(
        feedstock.folder,
        {kind: "\ufeff" + (feedstock.folder / kind).read_text().replace("\n", "\r\n")},
    )

    assert feedstock.findings() == expected != []


def test_build_refuses_errors_of_the_jobs_that_it_would_run(feedstock, tmp_path):
    feedstock.start(S).replace(S, "75;", "35;").replace(S, "selftest", "selftest || true")
    options = [
        "--dry-run",
        "--no-refresh",
        f"--build-root={tmp_path / 'b'}",
        f"--cache-dir={tmp_path / 'c'}",
    ]

    refusal = feedstock.run("build", *options, status=2).stderr

    assert "megabuild.yaml:16: error: CUDA 12.9 cannot compile for the architecture 35" in refusal
    assert "silenced-test" not in refusal
    feedstock.run("build", "--only=cuda=none", *options)
    feedstock.replace(
        S, "    CMAKE_CUDA", "    # lint: ignore cuda-architecture\n    CMAKE_CUDA"
    ).run("build", *options)
