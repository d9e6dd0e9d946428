"""The MinGW build of megabuild, and Wine to run it."""

import fcntl
import functools
import os
import shutil
from pathlib import Path

import pytest
from projects import ROOT, USERS_CACHE, run

FOLDER = ROOT / "build" / "mingw"
# The one in which megabuild runs the tests of win-64 packages. Making another is slow.
USUAL_PREFIX = USERS_CACHE / "megabuild" / "tools" / "wine"
# The exit status of a command that needs a library with no MinGW build.
MISSING_LIBRARY = 77


@functools.cache
def compiled():
    """Compile every source file for Windows, and give the program that the tests link from them."""
    FOLDER.mkdir(parents=True, exist_ok=True)
    with Path(__file__).open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        run(ROOT / "scripts" / "mingw")
    return FOLDER / "tests" / "megabuild_for_wine.exe"


def compiler():
    """The C compiler that scripts/mingw installs."""
    script = f'source "{ROOT}/scripts/toolchain.sh"; install_environment mingw; echo "$prefix"'
    return Path(run("bash", "-c", script).stdout.strip()) / "bin" / "x86_64-w64-mingw32-gcc"


def wine_variables(prefix=USUAL_PREFIX):
    if not shutil.which("wine"):
        pytest.skip("Wine is not installed")
    USUAL_PREFIX.mkdir(parents=True, exist_ok=True)
    quiet = {"WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml=", "LC_ALL": "C.UTF-8"}
    return {
        "PATH": os.environ["PATH"],
        "HOME": str(Path.home()),
        "WINEPREFIX": str(prefix),
        **quiet,
    }


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")
