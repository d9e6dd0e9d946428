"""What matrix says about a key, and about the cores that a megabuild would save."""

import json

import pytest
import yaml
from folders import write

PINNING = yaml.safe_dump(
    {
        "zlib": ["1"],
        "python": ["3.11", "3.12"],
        "blas": ["generic", "mkl"],
        "threads": ["pthreads", "openmp"],
        "allocator": ["plain", "fast"],
        "unused": ["a", "b"],
        "zip_keys": [["blas", "threads"]],
    },
    sort_keys=False,
)
SPLIT = """\
recipe: {version: '1'}
outputs:
- staging: {name: tree}
  requirements: {host: [blas, "malloc-${{ allocator }}"]}
- package: {name: core}
  inherit: tree
  requirements: {host: [blas, zlib]}
- package: {name: bindings}
  inherit: tree
  requirements: {host: [blas, python, threads]}
"""


@pytest.fixture
def matrix(megabuild, tmp_path):
    settings = "conda_build_tool: rattler-build\nprovider: {osx: None, win: None}\n"
    write(
        tmp_path,
        {"conda-forge.yml": settings, "recipe/recipe.yaml": SPLIT, "pinning.yaml": PINNING},
    )
    return lambda *arguments: (
        megabuild("matrix", "-e", "pinning.yaml", *arguments, cwd=tmp_path).stdout
    )


@pytest.mark.parametrize(
    ("key", "reason"),
    [
        ("blas", "splits jobs: it has 2 values, and every package uses it"),
        ("allocator", "splits jobs: it has 2 values, and a staging output uses it"),
        ("python", "does not split jobs: only bindings uses it, so one job builds 2 values"),
        ("threads", "does not split jobs: other keys decide its one value in each job"),
        ("zlib", "does not split jobs: only one value is built"),
        ("unused", "does not split jobs: no package uses it"),
    ],
)
def test_says_why_a_key_splits_jobs_and_names_no_staging_output(matrix, key, reason):
    assert matrix("--explain", key).endswith(f"  It {reason}.\n")
    (platform,) = json.loads(matrix("--explain", key, "--json"))["platforms"]
    assert platform["reason"] == reason
    assert "tree" not in platform["used_by"]


def test_follows_a_value_through_the_pinning_and_a_migration(matrix, tmp_path):
    write(tmp_path, {".ci_support/migrations/zlib2.yaml": "migrator_ts: 1\nzlib:\n- '2'\n"})
    assert matrix("--explain", "zlib").splitlines()[:4] == [
        "zlib on linux-64:",
        "  2  .ci_support/migrations/zlib2.yaml:3",
        "  set by pinning.yaml:1: 1",
        "  migrated by .ci_support/migrations/zlib2.yaml:2: 2",
    ]


def test_counts_the_cores_that_a_megabuild_would_save(matrix, tmp_path):
    assert "With a spec" not in matrix()
    write(
        tmp_path,
        {
            "recipe/recipe.yaml": "package: {name: a, version: '1'}\n"
            "requirements: {host: [blas, python]}\n"
        },
    )
    assert "With a spec" not in matrix()
    recipe = (
        (tmp_path / "recipe/recipe.yaml")
        .read_text()
        .replace("{host", "{build: [\"${{ compiler('c') }}\"], host")
    )
    write(tmp_path, {"recipe/recipe.yaml": recipe, "pinning.yaml": PINNING + "c_compiler: gcc\n"})
    assert "these 4 jobs would compile it 2 times" in matrix()


def test_a_misspelt_key_of_build_is_refused(megabuild, matrix, tmp_path):
    write(tmp_path, {"recipe/recipe.yaml": "package: {name: a, version: '1'}\nbuild: {skp: win}\n"})
    errors = megabuild("matrix", "-e", "pinning.yaml", cwd=tmp_path, status=2).stderr
    assert "recipe.yaml:2" in errors and "did you mean 'skip'?" in errors
