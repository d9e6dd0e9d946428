"""Each check of what a recipe renders to, on a sound recipe and with one mistake."""

from pathlib import Path

import pytest
from lint_feedstocks import CBC, EXACT, FEEDSTOCKS, STDLIB, M, R, S
from projects import ROOT


@pytest.mark.parametrize("kind", FEEDSTOCKS)
def test_a_sound_recipe_is_clean(feedstock, kind):
    assert feedstock.start(kind).run("lint", "--strict").stdout == "No findings\n"


def test_a_selector_may_call_what_the_evaluator_has(feedstock):
    feedstock.start(M).replace(M, "[linux or win]", "[len(tuple()) == 0]")
    assert feedstock.findings() == []


@pytest.mark.parametrize("recipe", sorted((ROOT / "recipes").iterdir()), ids=lambda path: path.name)
def test_the_shipped_recipes_are_clean(megabuild, recipe):
    assert megabuild("lint", "--strict", recipe).stdout == "No findings\n"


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
    (R, R, "    tests:", "    about: {license_file: []}\n    tests:"),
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
