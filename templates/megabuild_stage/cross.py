"""In a cross build the host's Python cannot run, so the build environment's stands in for it."""

from __future__ import annotations

import os
import runpy
import shlex
import sys
from pathlib import Path
from typing import Any

from .shell import fail, folder

# What CMake, pybind11 and nanobind ask an interpreter for: a module's name, headers and folder.
ANSWERS = """
import importlib.machinery, sys, sysconfig

sysconfig.get_config_vars().update({variables!r})
own_paths = sysconfig.get_paths
sysconfig.get_paths = lambda *given, **named: {{**own_paths(*given, **named), **{paths!r}}}
importlib.machinery.EXTENSION_SUFFIXES = {suffixes!r}
sys.path.append({paths!r}["platlib"])
"""


def is_cross_build() -> bool:
    return os.environ["build_platform"] != os.environ["target_platform"]  # noqa: SIM112


def host_facts(prefix: Path, version: str, flags: str) -> tuple[dict[str, Any], dict[str, Path]]:
    """The host Python's configuration variables and paths, from its files."""
    if (prefix / "python.exe").exists():
        tag = version.replace(".", "") + flags
        variables = {"SOABI": f"cp{tag}-win_amd64", "EXT_SUFFIX": f".cp{tag}-win_amd64.pyd"}
        variables |= {"LIBDIR": str(prefix / "libs"), "LDLIBRARY": f"python{tag}.lib"}
        library, headers = prefix / "Lib", prefix / "include"
    else:
        library, headers = (
            prefix / parent / f"python{version}{flags}" for parent in ("lib", "include")
        )
        recorded = runpy.run_path(str(min(library.glob("_sysconfigdata_*.py"))))["build_time_vars"]
        variables = {
            name: recorded[name] for name in ("SOABI", "EXT_SUFFIX", "MULTIARCH", "LDLIBRARY")
        }
        variables["LIBDIR"] = str(prefix / "lib")
    paths = {
        "stdlib": library,
        "platlib": library / "site-packages",
        "purelib": library / "site-packages",
    }
    return variables | {"INCLUDEPY": str(headers)}, paths | {
        "include": headers,
        "platinclude": headers,
    }


def stand_in_python(host_version: str) -> Path:
    """A program that is the build environment's Python, and describes the host's."""
    version = "{}.{}".format(*sys.version_info)
    if not host_version.startswith(version + "."):
        fail(
            "cross-python",
            f"the host has Python {host_version}, and the build environment {version}",
        )
    variables, paths = host_facts(folder("PREFIX"), version, sys.abiflags)
    home = folder("BUILD_PREFIX") / "megabuild-cross"
    home.mkdir(exist_ok=True)
    suffixes = [variables["EXT_SUFFIX"], Path(variables["EXT_SUFFIX"]).suffix]
    texts = {name: str(path) for name, path in paths.items()}
    answers = ANSWERS.format(variables=variables, paths=texts, suffixes=suffixes)
    (home / "sitecustomize.py").write_text(answers, encoding="utf-8")
    program = home / "python"
    search_path = shlex.quote(str(home)) + "${PYTHONPATH:+:$PYTHONPATH}"
    program.write_text(
        f'#!/bin/sh\nPYTHONPATH={search_path} exec {shlex.quote(sys.executable)} "$@"\n'
    )
    program.chmod(0o755)
    return program


def python_artifacts(headers: str) -> dict[str, str]:
    """FindPython would look for them where this machine's system keeps them."""
    libraries = sorted(folder("PREFIX").glob("libs/python3[0-9]*.lib"))
    found = {"INCLUDE_DIR": headers} | ({"LIBRARY": str(libraries[0])} if libraries else {})
    return {
        f"{module}_{name}": path
        for module in ("Python", "Python3", "PYTHON")
        for name, path in found.items()
    }
