"""Which keys of a meta.yaml split jobs and reach the job files.

Each expectation agrees with conda-smithy 3.57.
"""

import pytest
import yaml
from folders import contents, write

SETTINGS = "provider: {osx: None, win: None}\n"
PACKAGE = "package:\n  name: demo\n  version: 1\n"
PINNING = yaml.safe_dump(
    {key: ["1", "2"] for key in ["alpha", "lib_b"]}
    | {
        "python": ["3.11", "3.12"],
        "c_compiler_version": ["14"],
        "cdt_name": ["el9"],
        "python_min": ["3.11"],
    }
)
HOST = "requirements:\n  host:\n"
CORE = "outputs:\n  - name: core\n    requirements:\n      host:\n        - alpha\n"
BINDINGS = "  - name: bindings\n    requirements:\n      host:\n        - alpha\n        - python\n"
BY_ALPHA = {"alpha1": "alpha=1", "alpha2": "alpha=2"}
NOTHING = {"": ""}

CASES = {
    "bare requirement": (HOST + "    - lib-b\n", {}, {"lib_b1": "lib_b=1", "lib_b2": "lib_b=2"}),
    "versioned requirement": (HOST + "    - alpha >=1\n", {}, NOTHING),
    "only run with": ("requirements:\n  run:\n    - alpha\n", {}, NOTHING),
    "python as a tool": ("requirements:\n  build:\n    - python\n    - alpha\n", {}, BY_ALPHA),
    "test requirement": ("test:\n  requires:\n    - alpha\n", {}, BY_ALPHA),
    "first in an expression": (HOST + "    - x {{ alpha ~ lib_b }}\n", {}, BY_ALPHA),
    "pinned": (HOST + "    - {{ pin_compatible('alpha') }} 1\n", {}, BY_ALPHA),
    "selector that fails": (HOST + "    - x  # [win and alpha == 1]\n", {}, BY_ALPHA),
    "selector before a parenthesis": (HOST + "    - x  # [(alpha)]\n", {}, NOTHING),
    "line that a selector drops": (HOST + "    - alpha  # [win]\n", {}, NOTHING),
    "branch not taken": (HOST + "{% if false %}\n    - alpha\n{% endif %}\n", {}, BY_ALPHA),
    "part of a word in a condition": ("{% if alphabet is defined %}\n{% endif %}\n", {}, BY_ALPHA),
    "right of set": ("{% set x = 'v' ~ alpha %}\n", {}, BY_ALPHA),
    "comment": ("# {{ alpha }}\n", {}, NOTHING),
    "toolchain": (
        HOST + "    - {{ compiler('c') }}\n    - {{ cdt('x') }}\n",
        {},
        {"": "c_compiler_version=14 cdt_name=el9"},
    ),
    "first expansion in a script": ("", {"build.sh": "echo ${alpha} ${lib_b}\n"}, BY_ALPHA),
    "batch file off Windows": ("", {"bld.bat": "echo %alpha%\n"}, NOTHING),
    "forced": (
        "build:\n  force_use_keys:\n    - alpha\n  force_ignore_keys:\n    - lib_b\n"
        + HOST
        + "    - lib_b\n",
        {},
        BY_ALPHA,
    ),
    "skipped value": ("build:\n  skip: true  # [alpha == 1]\n", {}, {"alpha2": "alpha=2"}),
    "skip as a list": ("build:\n  skip:\n    - true  # [alpha == 1]\n", {}, {"alpha2": "alpha=2"}),
    "noarch": (
        "build:\n  noarch: python\n" + HOST + "    - python {{ python_min }}\n",
        {},
        {"": "python_min=3.11"},
    ),
    "key of one output": (
        CORE + BINDINGS,
        {},
        {"alpha1": "alpha=1 python=3.11,3.12", "alpha2": "alpha=2 python=3.11,3.12"},
    ),
    "value skipped inside an output": (
        CORE + BINDINGS + "    build:\n      skip: true  # [py == 311]\n",
        {},
        {"alpha1": "alpha=1 python=3.11,3.12", "alpha2": "alpha=2 python=3.11,3.12"},
    ),
    "script of one output": (
        CORE + "  - name: tools\n    script: tools.sh\n",
        {"tools.sh": "echo $lib_b\n"},
        {"": "alpha=1,2 lib_b=1,2"},
    ),
    "flat zip_keys": (
        HOST + "    - x {{ a }}\n    - y {{ b }}\n",
        {"conda_build_config.yaml": "a:\n- 1\n- 2\nb:\n- 3\n- 4\nzip_keys:\n- a\n- b\n"},
        {"a1b3": "", "a2b4": ""},
    ),
}


def feedstock_files(text, files):
    recipe = {"meta.yaml": PACKAGE + text} | files
    return {"conda-forge.yml": SETTINGS, "pinning.yaml": PINNING} | {
        f"recipe/{name}": recipe[name] for name in recipe
    }


def jobs_of(feedstock):
    """The values of the pinning's keys in each job."""
    keys = yaml.safe_load(PINNING)
    return {
        path.stem.removeprefix("linux_64_"): " ".join(
            f"{key}={','.join(values)}"
            for key, values in yaml.safe_load(path.read_text()).items()
            if key in keys
        )
        for path in feedstock.glob(".ci_support/*.yaml")
    }


@pytest.mark.parametrize("name", CASES)
def test_used_keys(megabuild, tmp_path, name):
    text, files, expected = CASES[name]
    write(tmp_path, feedstock_files(text, files))
    megabuild("rerender", tmp_path, "-e", tmp_path / "pinning.yaml")
    assert jobs_of(tmp_path) == expected


def test_line_ends_marks_and_odd_paths_change_nothing(megabuild, tmp_path):
    text = "build:\n  skip: true  # [alpha == 1]\nabout:\n  summary: é\n" + HOST + "    - python\n"
    files = feedstock_files(
        text,
        {"build.sh": "echo $lib_b\n", "conda_build_config.yaml": "alpha:\n- 1\n- 3  # [linux]\n"},
    )
    plain, saved = tmp_path / "plain", tmp_path / "dé mo"
    write(plain, files)
    write(saved, {name: "\ufeff" + text.replace("\n", "\r\n") for name, text in files.items()})
    for folder in (plain, saved):
        megabuild("rerender", folder, "-e", folder / "pinning.yaml")
    assert "alpha3lib_b2python3.12" in jobs_of(plain)
    assert contents(saved / ".ci_support") == contents(plain / ".ci_support")
