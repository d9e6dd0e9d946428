"""What rerender says has changed, and why matrix says there are so many jobs."""

import json

import pytest
from folders import write
from projects import PROGRAM, new_repository, run

RECIPE = """\
package: {name: demo, version: "1"}
requirements:
  host: [libnetcdf, hdf5, mpi]
"""
PINNING = """\
libnetcdf: '4.9'
hdf5:
- '1.14'
- '2'
mpi:
- mpich
- nompi
- openmpi
"""


class Demo:
    def __init__(self, folder):
        self.folder = folder
        write(folder, {"recipe/recipe.yaml": RECIPE, "pins.yaml": PINNING})

    def lines(self, command, *arguments, status=0):
        flags = ["--no-ci"] if command == "rerender" else []
        words = [command, "-e", "pins.yaml", *flags, *arguments]
        return run(PROGRAM, *words, cwd=self.folder, status=status).stdout.splitlines()

    def migrate(self, name, text, migrator="kind: version"):
        text = f"migrator_ts: 1\n__migrator: {{{migrator}}}\n{text}"
        write(self.folder, {f".ci_support/migrations/{name}.yaml": text})


@pytest.fixture
def demo(tmp_path):
    demo = Demo(tmp_path)
    demo.lines("rerender")
    return demo


def test_one_pin_is_one_line(demo):
    demo.migrate("libnetcdf410", "libnetcdf: '4.10'\n")
    line = "libnetcdf 4.9 → 4.10 in 18 jobs (from the migration libnetcdf410)"
    assert demo.lines("rerender", "--check", status=1) == [line, "18 jobs, 18 files to change"]
    assert demo.lines("rerender", "--check", "--diff", status=1).count("+- '4.10'") == 18
    assert json.loads("".join(demo.lines("rerender", "--json")))["summary"] == [line]


@pytest.mark.parametrize(
    ("name", "text", "lines"),
    [
        (
            "pins.yaml",
            PINNING.replace("'2'", "'2.1'"),
            ["hdf5 2 → 2.1 in 9 jobs (from the pinning)", "9 jobs renamed"],
        ),
        (
            "recipe/conda_build_config.yaml",
            "libnetcdf: '5'  # [win]\n",
            ["libnetcdf 4.9 → 5 in 6 jobs (from recipe/conda_build_config.yaml)"],
        ),
        (
            "recipe/recipe.yaml",
            RECIPE.replace("libnetcdf, ", ""),
            ["libnetcdf 4.9 dropped in 18 jobs"],
        ),
        (
            "recipe/recipe.yaml",
            RECIPE + "build: {skip: win}\n",
            [
                "6 jobs removed for win-64",
                *(f"  win_64_hdf51.14mpi{mpi}" for mpi in ("mpich", "nompi", "openmpi")),
                "  win_64_hdf52mpimpich",
                "  and 2 more",
            ],
        ),
    ],
)
def test_a_change_is_named_with_its_cause(demo, name, text, lines):
    write(demo.folder, {name: text})
    assert demo.lines("rerender")[:-1] == lines


@pytest.mark.parametrize(
    ("operation", "value", "verb"),
    [("key_add", "impi", "added"), ("key_remove", "nompi", "removed")],
)
def test_a_migration_adds_and_removes_jobs(demo, operation, value, verb):
    demo.migrate("other_mpi", f"mpi: {value}\n", f"operation: {operation}, primary_key: mpi")
    assert demo.lines("rerender")[:2] == [
        f"6 jobs {verb} for mpi {value} (from the migration other_mpi)",
        f"  linux_64_hdf51.14mpi{value}",
    ]


def test_a_spec_that_follows_the_pinning_names_the_migration(tmp_path):
    demo = Demo(tmp_path)
    (tmp_path / "recipe/recipe.yaml").unlink()
    spec = "name: a\nversion: '1'\nsource: {path: .}\n"
    spec += "pinning: conda-forge\nmatrix: {python: pinning}\n"
    pins = "python: 3.13.* *_cp313\nis_python_min: true\nzip_keys:\n- - python\n  - is_python_min\n"
    write(tmp_path, {"megabuild.yaml": spec, "pins.yaml": pins})
    demo.lines("rerender")
    values = "python:\n- 3.14.* *_cp314\nis_python_min: false\n"
    demo.migrate("py314", values, "operation: key_add, primary_key: python")
    assert "python 3.14 added in 1 job (from the migration py314)" in demo.lines("rerender")


def test_the_commit_tells_all_that_changed_since_the_last_one(demo):
    git = new_repository(demo.folder)
    demo.lines("rerender", "-c", "auto")
    demo.migrate("libnetcdf410", "libnetcdf: '4.10'\n")
    demo.lines("rerender")
    demo.lines("rerender", "-c", "auto")
    version = run(PROGRAM, "--version").stdout.split()[1]
    assert run(*git, "log", "-1", "--format=%B").stdout.strip().splitlines() == [
        f"MNT: Re-rendered with megabuild {version}",
        "",
        "libnetcdf 4.9 → 4.10 in 18 jobs (from the migration libnetcdf410)",
    ]


@pytest.mark.parametrize(
    ("files", "line"),
    [
        ({}, "18 jobs: 3 platforms × 3 mpi × 2 hdf5"),
        (
            {"recipe/recipe.yaml": RECIPE + "build: {skip: win and mpi != 'nompi'}\n"},
            "14 jobs: 3 platforms × 3 mpi × 2 hdf5, less 4 not built",
        ),
        (
            {
                "recipe/conda_build_config.yaml": "libnetcdf:\n- '4'\n- '5'\n"
                "zip_keys:\n- - hdf5\n  - libnetcdf\n"
            },
            "18 jobs: 3 platforms × 3 mpi × 2 hdf5",
        ),
        (
            {
                "recipe/conda_build_config.yaml": "channel_targets:\n- a main\n- a next\n"
                "zip_keys:\n- - hdf5\n  - channel_targets\n"
            },
            "18 jobs: 3 platforms × 3 mpi × 2 hdf5",
        ),
    ],
)
def test_matrix_opens_with_what_multiplies_the_jobs(demo, files, line):
    write(demo.folder, files)
    assert demo.lines("matrix")[0] == line
