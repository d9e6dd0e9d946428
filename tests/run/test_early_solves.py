"""Solves that start before they are asked for. They may save time, and must change no result."""

import os

import pytest
from folders import write
from projects import Project, add_package, processes_of, run


def solves(project, mark):
    return [
        line
        for line in (project.output / "logs/megabuild.log").read_text().splitlines()
        if mark in line
    ]


def test_an_unchanged_run_solves_once_and_early_only_if_it_may(built):
    assert built.build("--jobs=2").names("done") == []
    (only,) = solves(built, "--with-solve")
    assert "/early " in only

    built.build("--jobs=2", "--no-refresh")
    assert solves(built, "--with-solve") == []
    built.build("--jobs=1")
    (only,) = solves(built, "--with-solve")
    assert "/early " not in only


def test_an_early_solve_that_fails_gives_way_to_one_that_names_the_cause(built):
    add_package(built.channels[0], "offset", "2", {"offset.txt": ""}, ["missing-everywhere"])
    assert "missing-everywhere" in run(*built.command("--jobs=2"), status=1).stderr
    assert processes_of(built) == {}


def test_only_old_parts_of_unpacked_packages_are_removed(built):
    pkgs = built.folder / "packages" / "pkgs"
    write(pkgs, {f"{name}/file": "" for name in (".old-1-0aB3", ".new-1-0cD4", "whole-1-0")})
    for name in ".old-1-0aB3", "whole-1-0":
        os.utime(pkgs / name, (0, 0))
    built.build("--no-refresh", env=os.environ | {"RATTLER_CACHE_DIR": str(pkgs.parent)})
    assert sorted(path.name for path in pkgs.iterdir()) == [".new-1-0cD4", "whole-1-0"]


def feedstock_with_two_jobs(tmp_path):
    project = Project(tmp_path)
    project.channels = [tmp_path / "dependencies"]
    meta = """
package: {name: note, version: "1"}
build:
  skip: true  # [not linux]
requirements:
  host:
    - flavour
"""
    files = {
        "conda-forge.yml": "{}\n",
        "pinning.yaml": f"flavour: ['1', '2']\nchannel_sources: {project.channels[0].as_uri()}\n",
        "recipe/meta.yaml": meta,
    }
    write(project.feedstock, files)
    return project, ("--jobs=2", f"--exclusive-config-file={project.feedstock / 'pinning.yaml'}")


@pytest.mark.slow
def test_each_job_of_a_meta_yaml_is_solved_once_and_keeps_its_own_answer(tmp_path):
    project, options = feedstock_with_two_jobs(tmp_path)
    for version in "1.0", "2.0":
        add_package(project.channels[0], "flavour", version, {"flavour.txt": version})
    assert len(project.build(*options, "--no-test").names("done")) == 2
    assert len(solves(project, "to solve")) == 2
    assert project.reasons(*options) == {}

    add_package(project.channels[0], "flavour", "2.1", {"flavour.txt": "2.1"})
    ((stage, reason),) = project.reasons(*options).items()
    assert (stage, "flavour" in reason) == ("linux_64_flavour2 build", True)
    assert processes_of(project) == {}


@pytest.mark.slow
@pytest.mark.parametrize("option", ["--build-root", "--temp-dir"])
def test_conda_build_gets_no_folder_that_reads_as_a_token(tmp_path, option):
    project, options = feedstock_with_two_jobs(tmp_path)
    command = [word for word in project.command(*options) if not str(word).startswith(option)]
    refusal = run(*command, f"{option}={tmp_path / 't' / 'below'}", status=2).stderr
    assert f"choose another place with {option}" in refusal
