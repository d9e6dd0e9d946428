"""Solves that start before they are asked for. They may save time, and must change no result."""

import os

from folders import write
from projects import add_package, processes_of, run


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
