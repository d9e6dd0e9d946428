"""rerender on a hand-written feedstock."""

import json
import os
import subprocess

import pytest
from folders import contents, write

RECIPE = """\
package: {name: demo, version: "1"}
build:
  skip: not linux
requirements:
  host: [zlib]
"""
PINNING = """\
zlib:
  - 1.2
  - 1.3  # [os.environ.get('EXTRA') or not win]
docker_image:
  - first
  - second
"""
OLD_JOB, OLD_TEXT = ".ci_support/osx_64_zlib1.1.yaml", "zlib:\n- '1.1'\n"
JOBS = ["linux_64_zlib1.2.yaml", "linux_64_zlib1.3.yaml"]


def job_files(feedstock):
    return sorted(path.name for path in (feedstock / ".ci_support").glob("*.yaml"))


@pytest.fixture
def feedstock(tmp_path):
    folder = tmp_path / "démo feedstock"
    write(
        folder,
        {"conda-forge.yml": "conda_build_tool: rattler-build\n", "recipe/recipe.yaml": RECIPE},
    )
    write(tmp_path, {"pinning/conda_build_config.yaml": PINNING})
    return folder


@pytest.fixture
def rerender(megabuild, feedstock, tmp_path):
    pinning = tmp_path / "pinning/conda_build_config.yaml"
    return lambda *arguments, **options: megabuild(
        "rerender", feedstock, "-e", pinning, "--no-ci", *arguments, **options
    )


def test_writes_jobs_and_removes_only_stale_ones(rerender, feedstock):
    write(feedstock, {OLD_JOB: OLD_TEXT, ".ci_support/README": "kept"})
    assert rerender().stdout.splitlines() == [
        "2 jobs added for linux-64",
        *(f"  {name.removesuffix('.yaml')}" for name in JOBS),
        "1 job removed for osx-64",
        "  osx_64_zlib1.1",
        "2 jobs, 3 files changed",
    ]
    assert contents(feedstock / ".ci_support").keys() == {"README", *JOBS}
    text = (feedstock / ".ci_support" / JOBS[0]).read_text()
    assert text == "docker_image:\n- first\ntarget_platform:\n- linux-64\nzlib:\n- '1.2'\n"


def test_unchanged_files_are_not_touched(rerender, feedstock):
    rerender()
    job = feedstock / ".ci_support" / JOBS[0]
    os.utime(job, (1, 1))
    assert rerender().stdout == "2 jobs, up to date\n"
    assert job.stat().st_mtime == 1


def test_check_shows_the_difference_and_writes_nothing(rerender, feedstock):
    rerender()
    rerender("--check")
    write(feedstock, {"recipe/conda_build_config.yaml": "docker_image: other\n"})
    before = contents(feedstock)
    assert "-- first\n+- other\n" in rerender("--check", "--diff", status=1).stdout
    report = json.loads(rerender("--check", "--json", status=1).stdout)
    assert [change["change"] for change in report["changes"]] == ["changed", "changed"]
    assert [job["name"] + ".yaml" for job in report["jobs"]] == JOBS
    assert contents(feedstock) == before


def test_an_error_on_the_last_platform_changes_no_file(rerender, feedstock):
    broken = (
        RECIPE.replace("not linux", "osx") + "  run:\n    - if: win\n      then: ${{ missing }}\n"
    )
    write(feedstock, {OLD_JOB: OLD_TEXT, "recipe/recipe.yaml": broken})
    before = contents(feedstock)
    errors = rerender(status=2).stderr
    assert "recipe.yaml:8: error" in errors
    assert "win-64" in errors
    assert contents(feedstock) == before


def test_line_ends_marks_and_the_environment_change_nothing(rerender, feedstock, tmp_path):
    write(feedstock, {"recipe/recipe.yaml": RECIPE.replace("not linux", "osx")})
    rerender()
    for path in tmp_path.rglob("*.y*ml"):
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    environment = os.environ | {"EXTRA": "1", "LC_ALL": "tr_TR.UTF-8"}
    assert rerender("--check", env=environment).stdout == "3 jobs, up to date\n"


def test_skip_render_keeps_a_file(rerender, feedstock):
    settings = f"conda_build_tool: rattler-build\nrecipe_dir: conda\nskip_render: [{OLD_JOB}]\n"
    write(feedstock, {"conda-forge.yml": settings, OLD_JOB: OLD_TEXT})
    (feedstock / "recipe").rename(feedstock / "conda")
    rerender()
    assert job_files(feedstock) == [*JOBS, "osx_64_zlib1.1.yaml"]


def test_a_recipe_of_the_other_format_gets_a_hint(rerender, feedstock):
    write(feedstock, {"conda-forge.yml": "{}"})
    assert "set 'conda_build_tool: rattler-build'" in rerender(status=2).stderr


def migration(version, timestamp=5, number=1, use_local="false"):
    settings = f"{{migration_number: {number}, use_local: {use_local}}}"
    return f"migrator_ts: {timestamp}\n__migrator: {settings}\nzlib: {version}\n"


@pytest.mark.parametrize(
    ("local", "published", "version", "is_kept"),
    [
        (migration(2), {"zlib.yaml": migration(3)}, "3", True),
        (migration(2), {"zlib.yaml": migration(3, number=2)}, "2", True),
        (migration(2), {"zlib.yaml": migration(3, timestamp=6)}, "1.2", False),
        (migration(2), {"other.yaml": migration(3)}, "1.2", False),
        (migration(2, use_local="true"), {"other.yaml": ""}, "2", True),
        ("zlib: 2\n", {"other.yaml": ""}, "2", True),
        (migration(2), {}, "2", True),
    ],
)
def test_which_copy_of_a_migration_applies(
    rerender, feedstock, tmp_path, local, published, version, is_kept
):
    write(feedstock, {".ci_support/migrations/zlib.yaml": local})
    write(tmp_path / "pinning/share/conda-forge/migrations", published)
    rerender()
    assert set(job_files(feedstock)) == {f"linux_64_zlib{version}.yaml", JOBS[1]}
    assert (feedstock / ".ci_support/migrations/zlib.yaml").exists() == is_kept


def test_warns_when_other_ci_files_are_out_of_step(rerender, feedstock):
    assert rerender().stderr == ""
    workflow = (
        "- CONFIG: linux_64_zlib1.1\n- CONFIG: linux_64_zlib1.2\n  CONFIG: ${{ matrix.CONFIG }}\n"
    )
    write(feedstock, {".github/workflows/conda-build.yml": workflow})
    gone, missing = rerender().stderr.splitlines()
    assert (
        ".github/workflows/conda-build.yml:1 names the job linux_64_zlib1.1, which is gone" in gone
    )
    assert "no CI file runs the job linux_64_zlib1.3" in missing


@pytest.mark.parametrize(
    ("arguments", "subject"), [(["-c", "auto"], "MNT: Re-rendered"), (["--commit"], "Edited")]
)
def test_commit_takes_only_the_job_files(rerender, feedstock, arguments, subject):
    environment = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_EDITOR": "echo Edited >"}

    def git(*words):
        return subprocess.check_output(["git", *words], cwd=feedstock, text=True, env=environment)

    assert "needs a git repository" in rerender(*arguments, status=2).stderr
    assert job_files(feedstock) == []
    git("init", "--quiet")
    git("config", "user.name", "A Maintainer")
    git("config", "user.email", "maintainer@example.org")
    git("add", "recipe")
    for _ in range(2):
        rerender(*arguments, env=environment)
    assert git("log", "--format=%s").startswith(subject)
    assert git("rev-list", "--count", "HEAD") == "1\n"
    assert git("ls-tree", "-r", "--name-only", "HEAD").split() == [
        f".ci_support/{name}" for name in JOBS
    ]


CLIENT = """\
#!/bin/sh
PATH=/usr/bin:/bin
[ -n "$VERSION" ] || { echo "no network" >&2; exit 1; }
while [ "$1" != --prefix ]; do shift; done
mkdir -p "$2/conda-meta"
echo "zlib: $VERSION" > "$2/conda_build_config.yaml"
touch "$2/conda-meta/conda-forge-pinning-$VERSION-h0_0.json"
"""


def test_the_pinning_is_fetched_cached_and_used_offline(megabuild, feedstock, tmp_path):
    write(tmp_path, {"bin/micromamba": CLIENT})
    (tmp_path / "bin/micromamba").chmod(0o755)

    def run(version, *arguments, status=0):
        environment = {
            "PATH": str(tmp_path / "bin"),
            "XDG_CACHE_HOME": str(tmp_path / "cache"),
            "VERSION": version,
        }
        return megabuild(
            "rerender",
            "--feedstock_directory",
            feedstock,
            *arguments,
            env=environment,
            status=status,
        ).stderr

    assert "no network" in run("", status=2)
    assert "Using conda-forge-pinning 2026.1" in run("2026.1")
    assert "Using conda-forge-pinning 2026.1" in run("2026.2")
    os.utime(tmp_path / "cache/megabuild/pinning/current", (1, 1))
    assert "Using conda-forge-pinning 2026.1" in run("2026.2", "--no-check-uptodate")
    assert "using the cached copy" in run("")
    assert "Using conda-forge-pinning 2026.2" in run("2026.2")
    assert "'2026.2'" in (feedstock / ".ci_support/linux_64_.yaml").read_text()
