"""What a stage tells Meson, whether it runs Meson itself or meson-python does."""

from __future__ import annotations

import os
import shlex
import shutil
from pathlib import Path

from . import cross
from .shell import WINDOWS, expand
from .stage import Stage


def conda_arguments() -> list[str]:
    return shlex.split(os.environ.get("MESON_ARGS", ""), posix=not WINDOWS)


def machine_file(stage: Stage) -> Path:
    """Meson reads it again at each setup, so a copy of the core's tree finds its own Python."""
    programs = {"python": [stage.python.program.as_posix()]} if stage.python else {}
    if stage.driver.launcher:
        # Only by this bare name does Meson keep sccache out of its links and its probes.
        os.environ["PATH"] = f"{Path(stage.driver.launcher).parent}{os.pathsep}{os.environ['PATH']}"
        compilers = {"c": os.environ.get("CC"), "cpp": os.environ.get("CXX")}
        compilers["cuda"] = os.environ.get("CUDACXX") or shutil.which("nvcc")
        for language, command in compilers.items():
            if command:
                launcher = ["sccache"] if language != "cuda" or stage.caches_cuda else []
                programs[language] = [*launcher, *shlex.split(command.replace("\\", "/"))]
    path = stage.scratch / "meson.ini"
    lines = (f"{name} = {words!r}\n" for name, words in programs.items())
    path.write_text("[binaries]\n" + "".join(lines), encoding="utf-8")
    return path


def setup_arguments(stage: Stage, defaults: dict[str, str]) -> list[str]:
    """The spec's `defines` override `defaults`. A tree that was set up before keeps its own."""
    prefix = stage.library_prefix.as_posix()
    options = {
        "pkg_config_path": f"{prefix}/lib/pkgconfig,{prefix}/share/pkgconfig",
        "cmake_prefix_path": prefix,
        **defaults,
    }
    files = [word for word in conda_arguments() if word.startswith("--cross-file=")]
    files.append(f"--{'cross' if cross.is_cross_build() else 'native'}-file={machine_file(stage)}")
    if stage.tree.is_mesons():
        # Meson would keep the flags of the Python that it found before.
        files, options = [*files, "--clearcache"], {}
    if "MEGABUILD_LINKS" in os.environ:
        options["backend_max_links"] = os.environ["MEGABUILD_LINKS"]
    options |= {name: expand(value, for_cmake=True) for name, value in stage.defines.items()}
    return [*files, *(f"-D{name}={value}" for name, value in options.items())]


def backend_settings(stage: Stage) -> list[str]:
    """What pip is to pass on to meson-python, if that is the backend."""
    if "meson-python" not in stage.packages.solve["host"]:
        return []
    arguments = setup_arguments(stage, {})
    return [f"build-dir={stage.tree.folder}", *(f"setup-args={word}" for word in arguments)]
