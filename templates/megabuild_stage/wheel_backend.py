"""Builds a wheel with pip and any backend, so that its build tree can serve another Python."""

from __future__ import annotations

import os
import re
import shlex
import shutil
from collections.abc import Iterable
from pathlib import Path

from .shell import WINDOWS, folder

# setuptools packs all that is in this folder. Its usual build/lib is where CMake often links.
PACKED = "build/lib.wheel"
# A backend installs into the wheel, never into the prefix.
INSTALL_FOLDER = re.compile(
    r"""(?<!\S)-DCMAKE_INSTALL_(PREFIX|LIBDIR)\b[^\s=]*=("[^"]*"|'[^']*'|\S*)"""
)


def cmake_text(value: str) -> str:
    fence = "=" * (1 + max(map(len, re.findall("=+", value)), default=0))
    return f"[{fence}[{value}]{fence}]"


def hand_over_defines(scratch: Path, defaults: dict[str, str], defines: dict[str, str]) -> None:
    """Put the defines in a toolchain file, since not every setup.py passes CMAKE_ARGS on."""
    os.environ["CMAKE_ARGS"] = INSTALL_FOLDER.sub("", os.environ.get("CMAKE_ARGS", ""))
    words = shlex.split(os.environ["CMAKE_ARGS"], posix=not WINDOWS)
    of_conda = {
        match[1]: match[2]
        for word in words
        if (match := re.fullmatch(r"-D(\w+)(?::\w+)?=(.*)", word))
    }
    lines = [
        f'set({cmake_text(name)} {cmake_text(value)} CACHE STRING ""{force})\n'
        for settings, force in (({**of_conda, **defaults}, ""), (defines, " FORCE"))
        for name, value in settings.items()
    ]
    path = scratch / "settings.cmake"
    path.write_text("".join(lines), encoding="utf-8")
    os.environ.update(CMAKE_TOOLCHAIN_FILE=path.as_posix(), CMAKE_GENERATOR="Ninja")
    for name in ("CMAKE_GENERATOR_PLATFORM", "CMAKE_GENERATOR_TOOLSET"):
        os.environ.pop(name, None)


def fix_build_folders(scratch: Path) -> None:
    """Give every Python the same build folders. By default, each would start in a new one."""
    settings = scratch / "setuptools.cfg"
    settings.write_text(
        f"[build]\nbuild_temp = build/temp\nbuild_platlib = {PACKED}\nbuild_purelib = {PACKED}\n",
        encoding="utf-8",
    )
    os.environ.update(
        DIST_EXTRA_CONFIG=str(settings), SKBUILD_BUILD_DIR=(scratch / "tree").as_posix()
    )


def install_plugin(scratch: Path) -> None:
    plugins = scratch / "plugins"
    shutil.rmtree(plugins, ignore_errors=True)
    shutil.copytree(Path(__file__).parent, plugins / "megabuild_stage")
    information = plugins / "megabuild_stage-1.dist-info"
    information.mkdir()
    (information / "METADATA").write_text(
        "Metadata-Version: 2.1\nName: megabuild_stage\nVersion: 1\n"
    )
    (information / "entry_points.txt").write_text(
        "[setuptools.finalize_distribution_options]\n"
        "megabuild = megabuild_stage.wheel_plugin:finalize\n"
    )
    os.environ["PYTHONPATH"] = os.pathsep.join(
        filter(None, (str(plugins), os.environ.get("PYTHONPATH")))
    )


def pip(*arguments: str | Path) -> list[str | Path]:
    return [
        folder("PYTHON"),
        "-m",
        "pip",
        "--isolated",
        "--disable-pip-version-check",
        "--no-cache-dir",
        *arguments,
    ]


def wheel_command(
    source: Path, scratch: Path, destination: Path, settings: Iterable[str] = ()
) -> list[str | Path]:
    """`settings` are for the backend, each as KEY=VALUE."""
    fix_build_folders(scratch)
    install_plugin(scratch)
    os.environ.update(DISTUTILS_USE_SDK="1", PYTHONUNBUFFERED="1")
    # A job count would turn the jobserver off.
    if "--jobserver-auth" not in os.environ.get("MAKEFLAGS", ""):
        for name in ("CMAKE_BUILD_PARALLEL_LEVEL", "MAX_JOBS"):
            os.environ.setdefault(name, os.environ["CPU_COUNT"])
    return pip(
        "wheel",
        "-v",
        "--no-deps",
        "--no-index",
        "--no-build-isolation",
        *(f"--config-settings={setting}" for setting in settings),
        "--wheel-dir",
        destination,
        source,
    )


def ninja_trees(root: Path) -> list[Path]:
    """The outermost trees of CMake and Meson under a folder."""
    trees = []
    for parent, folders, names in os.walk(root):
        if ("CMakeCache.txt" in names or "meson-private" in folders) and "build.ninja" in names:
            trees.append(Path(parent))
            folders.clear()
    return trees
