"""Each of conda-forge's rules on one mistake, and whose feedstocks those rules are for."""

import os
import re
import sys
from pathlib import Path

import pytest
from forge_mistakes import FORGE, MISTAKES, SETTINGS, SOUND, Mistake, beside, each
from lint_feedstocks import CBC, M
from projects import PROGRAM, ROOT, run

# The job file of these feedstocks is written by hand.
LINT = ("--ignore", "stale-ci-file")


@pytest.fixture(autouse=True)
def shellcheck_on_path(monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)


def codes_of(feedstock, *arguments):
    return [finding["code"] for finding in feedstock.findings(*LINT, *arguments)]


@pytest.mark.parametrize("base", SOUND)
def test_a_sound_feedstock_is_clean(feedstock, base):
    assert codes_of(Mistake("", base).write_to(feedstock)) == []


@pytest.mark.parametrize("mistake", [one for one in MISTAKES if one.code], ids=str)
def test_a_mistake_gives_its_code_and_line(feedstock, mistake):
    findings = mistake.write_to(feedstock).findings(*LINT, "--strict", status=1)

    assert {finding["code"] for finding in findings} == {mistake.code}
    assert mistake.at in feedstock.line_of(findings[0])
    assert findings[0]["fixable"] == mistake.fixable


@pytest.mark.parametrize("mistake", [one for one in MISTAKES if not one.code], ids=str)
def test_what_cannot_be_read_is_refused_at_its_line(feedstock, mistake):
    errors = mistake.write_to(feedstock).run("lint", status=2).stderr

    file, line = re.search(r"^(.+):(\d+): error: ", errors, re.MULTILINE).groups()
    assert mistake.at in feedstock.line_of({"file": file, "line": int(line)})


TWO_SYSTEMS = {FORGE: "noarch_platforms: [linux_64, osx_64]\n"}
EXCLUSIVE = "  script: make  # [unix]\n  script:  # [win]\n    - nmake  # [win]\n  # [sic]\n"
SOUND_CHANGES = [
    *each("", "v0 v1", ": MIT", ": (MIT OR Apache-2.0 WITH LLVM-exception) AND LicenseRef-Kiwi"),
    *each("", "v0 v1", ": MIT", ": Unlicense"),
    *each("", "v0", ": MIT\n  license_file: LICENSE", ": CC0-1.0"),
    *each("", "v0", ": MIT", ": MIT\n  license_family: Public Domain"),
    *each("", "v0 v1", "tqdm >=4.1", "tqdm >=4.1,!=4.3|3.* py_0"),
    *each("", "v0 v1", "tqdm >=4.1", "conda-forge::tqdm"),
    *each("", "v0 v1", "tqdm >=4.1", "${{ pin_compatible('zlib') }}"),
    *each("", "v0 v1", "- zlib", "- zlib\n    - zlib >=1.2"),
    *each("", "v0 v1", "- zlib", "- zlib ${{ zlib }}"),
    *each(
        "",
        "v1",
        "make\n  host:\n    - python\n    - zlib",
        "zlib\n  host:\n    - python\n    - zlib ${{ version }}",
    ),
    *each("", "v0 v1", "- make", "- ${{ compiler('rust') }}\n    - cargo-bundle-licenses"),
    *each("", "v0", "  script: make\n", EXCLUSIVE),
    *each("", "v0", "  script: make\n", "  script:\n    - make  # [unix]\n    nmake  # [win]\n"),
    *each("", "v0", "script: make", "script: make {{- ' all' -}} ."),
    *each("", "v0", "script: make", "script: make {% raw %}{{all}}{% endraw %}"),
    *each("", "v0", "script: make", "script: make {{ {'a': {'b': 1}}.a.b }}"),
    *each("", "v0", "script: make", "script: make {{ '{{a}}' | length }}"),
    *each("", "v0", "{%", "{% set braces = '{{a}}' %}\n{%"),
    *each("", "v0", "- make", "- make      # [unix]"),
    *each("", "v0", "  number: 0", "{% if zlib %}\n  number: {{ zlib | length }}\n{% endif %}"),
    *each("", "v0-pure", "{%", '{% set python_min = "3.11" %}\n{%'),
    *each("", "v0-pure", "tqdm >=4.1", "__osx  # [osx]", files=TWO_SYSTEMS),
    *each("", "v1-pure", "tqdm >=4.1", "if: osx\n      then: __osx", files=TWO_SYSTEMS),
    *each("", "v1", "script: make", "script: bld", files={"recipe/bld.bat": "nmake\n"}),
    *each("", "v0", "", "", origin="https://github.com/conda-forge/kiwi-feedstock.git"),
    *each("", "v0", "", "", origin="https://github.com/someone/other-feedstock"),
    *beside("", CBC, "c_stdlib_version:\n  - '2.28'  # [linux]\n  - '12.0'  # [osx]\n"),
    *beside("", FORGE, "bot:\n  automerge: true\nconda_build:\n  pkg_format: 2\n"),
    *beside("", "recipe/build.sh", "ls $1\n"),
]


@pytest.mark.parametrize("change", SOUND_CHANGES, ids=str)
def test_what_only_looks_like_a_mistake_is_clean(feedstock, change):
    assert codes_of(change.write_to(feedstock)) == []


def test_a_line_of_a_platform_that_is_not_built_is_checked(feedstock):
    Mistake("", "v0", "- make", "- make>=4  # [win]").write_to(feedstock)

    assert codes_of(feedstock) == ["pin-spelling"]


@pytest.mark.parametrize(
    ("settings", "own_channel", "flag", "applies"),
    [
        (SETTINGS, False, [], True),
        ("test: all\n", False, [], True),
        ("test: all\n", True, [], False),
        (SETTINGS + "github: {user_or_org: orchard}\n", False, [], False),
        (None, False, [], False),
        (None, False, ["--conda-forge"], True),
        (SETTINGS, False, ["--no-conda-forge"], False),
    ],
)
def test_house_rules_are_for_conda_forge(feedstock, settings, own_channel, flag, applies):
    channel = {CBC: "channel_targets:\n  - orchard main\n"} if own_channel else {}
    Mistake("", "v0", "  number: 0\n", "", files=channel).write_to(feedstock)
    feedstock.replace(M, "tqdm >=4.1", "tqdm>=4.1")
    (feedstock.folder / FORGE).unlink()
    if settings:
        (feedstock.folder / FORGE).write_text(settings)

    assert codes_of(feedstock, *flag) == ["missing-build-number"] * applies + ["pin-spelling"]


def test_noarch_is_suggested_outside_conda_forge(feedstock):
    Mistake("", "v0-pure", "  noarch: python\n", "").write_to(feedstock)
    feedstock.replace(M, "  host:", "  build:")

    assert codes_of(feedstock, "--no-conda-forge") == ["could-be-noarch"]


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("lint_noarch_selectors", "noarch-selector"),
        ("lint_stdlib", "missing-stdlib"),
        ("lint_stdlib", "direct-stdlib"),
        ("hint_os_version", "old-os-version"),
        ("hint_pip_no_build_backend", "missing-build-backend"),
        ("hint_python_min", "python-min"),
        ("hint_redundant_python_min", "redundant-python-min"),
        ("hint_noarch_python_test_latest", "latest-python-untested"),
        ("hint_python_version_independent_test_latest", "abi3-latest-untested"),
        ("hint_abi3_cross_python_run_exports", "abi3-workaround"),
        ("hint_abi3_missing_abi3audit", "abi3-unaudited"),
        ("hint_rattler_build_sp_dir", "own-sp-dir"),
    ],
)
def test_linter_skip_is_obeyed(feedstock, name, code):
    next(one for one in MISTAKES if one.code == code).write_to(feedstock)
    feedstock.replace(FORGE, "provider", f"linter: {{skip: [{name}]}}\nprovider")

    assert codes_of(feedstock) == []


def test_a_comment_silences_a_setting(feedstock):
    (mistake,) = beside("", FORGE, "# lint: ignore retired-setting\ntest_on_native_only: true\n")

    assert codes_of(mistake.write_to(feedstock)) == []


def test_ignoring_why_a_recipe_does_not_render_is_no_success(feedstock):
    Mistake("", "v1", "requirements:", "requirments:").write_to(feedstock)

    assert "requirments" in feedstock.run("lint", "--ignore=unknown-key", status=2).stderr


def test_the_manual_has_every_code_and_no_other():
    listed = re.findall(r"^\| `([a-z0-9-]+)` \|", (ROOT / "docs/lint.md").read_text(), re.MULTILINE)
    codes = [code for code in listed if not code.startswith("--")]

    assert {one.code for one in MISTAKES if one.code} <= set(codes)
    run(PROGRAM, "lint", ROOT / "recipes/minitorch", "--ignore", ",".join(codes))
