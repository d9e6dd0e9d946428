"""Stands in for Ninja while a backend builds a wheel, to spare the core's objects.

Only then is the tree both configured and not yet compiled.
"""

from __future__ import annotations

import argparse
import contextlib
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from .handover import CORE_RECORD, InheritedCore
from .reused_objects import Keeping
from .shell import WINDOWS, folder
from .tree import Tree

# Questions, the probes of a configure step and a Ninja within Ninja go straight through.
STAND_IN = """#!/bin/sh
[ -z "$MEGABUILD_IN_NINJA" ] || exec {ninja} "$@"
case "$PWD/ $* " in
*" -t "* | *" -n "* | *" -f "* | *" --version "* | */CMakeScratch/* | */CMakeTmp/*)
    exec {ninja} "$@" ;;
esac
MEGABUILD_IN_NINJA=1 exec {command} "$@"
"""
MAIN = """import sys
sys.path.insert(0, sys.argv.pop(1))
from megabuild_stage.wheel_ninja import main
sys.exit(main(*sys.argv[1:]))
"""


@contextlib.contextmanager
def ninja_that_spares_the_core(keeping: Keeping) -> Iterator[None]:
    """It takes Ninja's own path, as CMake notes that in the tree. Windows has no shell for it."""
    path = folder("BUILD_PREFIX") / "bin" / "ninja"
    if WINDOWS or shutil.which("ninja") != str(path):
        yield
        return
    real = path.replace(path.with_name("ninja-itself"))
    python = [sys.executable, "-I", "-B", "-Xutf8", "-c", MAIN, str(Path(__file__).parents[1])]
    command = shlex.join([*python, str(real), keeping.place, keeping.tools])
    try:
        path.write_text(STAND_IN.format(ninja=shlex.quote(str(real)), command=command), "utf-8")
        path.chmod(0o755)
        yield
    finally:
        real.replace(path)


def main(ninja: str, place: str, tools: str, *arguments: str) -> int:
    parser = argparse.ArgumentParser(add_help=False)
    parser.add_argument("-C", default=".")
    parser.add_argument("-j")
    options, rest = parser.parse_known_args(arguments)
    tree = Tree(Path(options.C).resolve())
    if (tree.folder / CORE_RECORD).exists():
        InheritedCore(tree, []).settle_inputs()
    with Keeping(place, tools).around_ninja(tree, rest):
        return subprocess.call([ninja, *arguments], close_fds=False)
