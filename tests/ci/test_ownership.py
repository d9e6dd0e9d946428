"""A rerender replaces, removes and commits only what a generator made."""

import json
import os
import shutil

import pytest
from ci_feedstocks import Feedstock
from folders import contents, write
from projects import PROGRAM, new_repository, run

SOURCE = ("--tool-source", "https://example.org/tools")
SMITHY = "# This file was generated automatically from conda-smithy.\n"
JOB = ".ci_support/linux_64_zlib1.2.yaml"
MIGRATION = ".ci_support/migrations/zlib2.yaml"
OLD_VALUES = """\
docker_image:
- condaforge/linux-anvil-comp7
pin_run_as_build:
  python:
    max_pin: x.x
    min_pin: x.x
python:
- 3.8.* *_cpython
zip_keys:
- - python
  - docker_image
"""


@pytest.fixture
def feedstock(tmp_path):
    return Feedstock(tmp_path)


def commit_all(folder):
    git = new_repository(folder)
    run(*git, "add", "--all")
    run(*git, "commit", "--message", "first")
    return git


def last_commit_s_files(git):
    return set(run(*git, "show", "--name-only", "--no-renames", "--format=").stdout.splitlines())


@pytest.mark.parametrize(
    ("name", "text", "stays"),
    [
        ("linux_64_", OLD_VALUES, False),
        ("linux_64_python3.8.____cpython", OLD_VALUES, False),
        ("linux_64_python3.8.____cpython", "\ufeff" + OLD_VALUES.replace("\n", "\r\n"), False),
        ("linux_python3.8.____cpython", OLD_VALUES, False),
        ("win_64_docker_imagecondaforgelinux-an_h0123abcd", OLD_VALUES, False),
        ("mine", OLD_VALUES, True),
        ("linux_mine", OLD_VALUES, True),
        ("linux_64_debug", OLD_VALUES, True),
        ("linux_64_python3.9.____cpython", OLD_VALUES, True),
        ("linux_64_", "# For my laptop\n" + OLD_VALUES, True),
        ("linux_64_", "python: ['3.8']\n", True),
        ("linux_64_", "{not yaml", True),
    ],
)
def test_only_a_generated_job_file_goes(feedstock, name, text, stays):
    path = f".ci_support/{name}.yaml"
    write(feedstock.folder, {path: text})
    warnings = feedstock.warnings(*SOURCE)
    assert (feedstock.folder / path).exists() == stays
    assert bool(warnings) == (stays and name != "mine")


def test_an_edited_job_file_is_known_by_the_generated_ci_that_runs_it(feedstock):
    old, mine = ".ci_support/linux_64_old.yaml", ".ci_support/linux_64_own.yaml"
    write(
        feedstock.folder,
        {
            ".travis.yml": SMITHY + "env: CONFIG=linux_64_old\nenv: CONFIG=linux_64_zlib1.2\n",
            ".github/workflows/mine.yml": "- CONFIG: linux_64_own\n",
        }
        | dict.fromkeys((old, mine, JOB), "<<<<<<< HEAD\n"),
    )
    feedstock.rerender("--no-ci")
    assert {old, mine} & contents(feedstock.folder).keys() == {mine}
    assert "zlib:\n- '1.2'\n" in feedstock.text(JOB)


def test_a_hand_made_file_in_the_way_is_replaced_only_by_force(feedstock):
    path = JOB
    write(feedstock.folder, {path: "mine: 1  # By hand\n"})
    before = contents(feedstock.folder)
    assert "--force" in feedstock.rerender(*SOURCE, status=2).stderr
    assert "-mine: 1" in feedstock.rerender(*SOURCE, "--check", "--diff", status=1).stdout
    assert contents(feedstock.folder) == before
    feedstock.rerender(*SOURCE, "--force")
    assert "mine" not in feedstock.text(path)


@pytest.mark.parametrize(
    ("path", "status"), [(".ci_support/pins.yaml", 0), (".ci_support/osx_64_.yaml", 0), (JOB, 2)]
)
def test_the_pinning_that_was_named_stays(feedstock, path, status):
    text = "zlib:\n- '1.2'\n- '1.3'\n"
    write(feedstock.folder, {path: text})
    feedstock.pinning = feedstock.folder / path
    feedstock.rerender("--force", status=status)
    assert feedstock.text(path) == text


@pytest.fixture
def finished(feedstock, tmp_path):
    """The text of a migration that the pinning lacks."""
    write(tmp_path, {"share/conda-forge/migrations/other.yaml": ""})
    return "migrator_ts: 5\n__migrator: {migration_number: 1}\nzlib: ['2']\n"


def test_a_committed_migration_goes_with_its_reason(feedstock, finished):
    write(feedstock.folder, {MIGRATION: finished})
    git = commit_all(feedstock.folder)
    assert "does not apply, as the pinning" in feedstock.rerender("-c", "auto").stderr
    assert not (feedstock.folder / MIGRATION).exists()
    assert MIGRATION in last_commit_s_files(git)


@pytest.mark.parametrize("state", ["new", "staged", "ignored", "edited"])
def test_a_migration_that_no_commit_has_stays(feedstock, finished, state):
    files = {"ignored": {".gitignore": "migrations/"}, "edited": {MIGRATION: finished + "a: [b]"}}
    write(feedstock.folder, files.get(state, {}))
    git = commit_all(feedstock.folder)
    write(feedstock.folder, {MIGRATION: finished})
    if state == "staged":
        run(*git, "add", "--all")
    [warning] = feedstock.warnings(*SOURCE)
    assert "does not apply, as the pinning" in warning and "use_local" in warning
    assert feedstock.text(MIGRATION) == finished


def test_outside_git_a_migration_is_set_aside_but_never_over_another(feedstock, finished):
    write(feedstock.folder, {MIGRATION: finished})
    [note] = json.loads(feedstock.rerender("--json").stdout)["notes"]
    assert "zlib2.yaml.finished" in note
    assert not (feedstock.folder / MIGRATION).exists()
    write(feedstock.folder, {MIGRATION: finished + "a: [b]"})
    feedstock.rerender()
    assert feedstock.text(MIGRATION + ".finished") == finished
    assert feedstock.text(MIGRATION) == finished + "a: [b]"


@pytest.mark.parametrize("mode", ["auto", "edit"])
@pytest.mark.parametrize("is_at_top", [True, False])
def test_a_commit_holds_nothing_of_the_user_s(feedstock, tmp_path, monkeypatch, mode, is_at_top):
    monkeypatch.setenv("GIT_EDITOR", "true")
    tracked = dict.fromkeys((".ci_support/edited.yaml", ".ci_support/linux_64_gone.yaml"), "a: b")
    write(feedstock.folder, tracked | {".gitignore": "*.env\n", "README.md": "Top\n"})
    commit_all(feedstock.folder if is_at_top else tmp_path)
    git = ("git", "-C", feedstock.folder)
    (feedstock.folder / ".ci_support/linux_64_gone.yaml").unlink()
    write(feedstock.folder, {"README.md": "Top\nStaged\n", ".ci_support/staged.txt": ""})
    run(*git, "add", "README.md", ".ci_support/staged.txt")
    write(
        feedstock.folder,
        {
            "README.md": "Top\nStaged\nUnstaged\n",
            ".ci_support/local.env": "TOKEN=made-up",
            ".ci_support/edited.yaml": "a: c",
            MIGRATION: "other: ['2']\n",
        },
    )

    assert f"for you to commit: {MIGRATION}" in feedstock.rerender("-c", mode, *SOURCE).stderr

    top, table = feedstock.text("README.md").split("\n<!--", 1)
    assert top == "Top\nStaged\nUnstaged\n"
    assert run(*git, "show", "HEAD:./README.md").stdout == "Top\n\n<!--" + table
    assert run(*git, "show", ":./README.md").stdout == "Top\nStaged\n\n<!--" + table
    assert run(*git, "status", "--short", "--ignored", ".").stdout.splitlines() == [
        " M .ci_support/edited.yaml",
        " D .ci_support/linux_64_gone.yaml",
        "A  .ci_support/staged.txt",
        "MM README.md",
        "?? .ci_support/migrations/",
        "!! .ci_support/local.env",
    ]
    assert "Nothing to commit" in feedstock.rerender("-c", mode).stderr


def test_no_commit_is_made_in_the_middle_of_a_merge(feedstock):
    git = commit_all(feedstock.folder)
    run(*git, "switch", "--create", "other")
    run(*git, "commit", "--allow-empty", "--message", "second")
    run(*git, "switch", "-")
    run(*git, "merge", "--no-ff", "--no-commit", "other")
    assert "unfinished merge" in feedstock.rerender("-c", "auto", status=2).stderr
    assert not (feedstock.folder / ".ci_support").exists()


@pytest.mark.parametrize("path", ["README.md", ".travis.yml", ".github/workflows/conda-build.yml"])
def test_other_people_s_files_have_the_size_limit(feedstock, path):
    write(feedstock.folder, {path: ""})
    os.truncate(feedstock.folder / path, 16_000_001)
    errors = feedstock.rerender(status=2).stderr
    assert f"{path}: error: this file is larger than the limit of 16 MB" in errors


def test_a_readme_in_utf_16_is_not_spoilt(feedstock):
    readme = feedstock.folder / "README.md"
    readme.write_text("Mine\n", "utf-16")
    assert feedstock.warnings(*SOURCE) == ["README.md stays as it is, as it is not UTF-8 text"]
    assert readme.read_text("utf-16") == "Mine\n"


def test_a_spec_s_job_files_go_with_their_jobs(tiny):
    tiny.change(matrix={"platform": ["linux-64", "osx-arm64"], "blas": ["generic", "openblas"]})
    run(PROGRAM, "rerender", tiny.feedstock, "--no-ci")
    tiny.change(matrix={"platform": ["linux-64"]})
    run(PROGRAM, "rerender", tiny.feedstock, "--no-ci")
    left = contents(tiny.feedstock / ".ci_support")
    shutil.rmtree(tiny.feedstock / ".ci_support")
    run(PROGRAM, "rerender", tiny.feedstock, "--no-ci")
    assert left == contents(tiny.feedstock / ".ci_support")
