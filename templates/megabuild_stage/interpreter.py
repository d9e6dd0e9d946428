"""The host environment's Python, and the checks that a module was made for it."""

from __future__ import annotations

import json
import mmap
import os
import re
from pathlib import Path

from . import cross
from .shell import fail, folder, listed, output

QUERY = """
import json, sys, sysconfig
value = sysconfig.get_config_var
print(json.dumps([
    "%d.%d" % sys.version_info[:2], "t" if value("Py_GIL_DISABLED") else "", value("EXT_SUFFIX"),
    *map(sysconfig.get_path, ("stdlib", "platlib", "include")),
]))
"""
TAGGED_MODULE = re.compile(r"\.(cpython-|cp)3\d+t?[-.].*(so|pyd)$")
PYTHON_LIBRARY = re.compile(rb"(?:libpython3\.(\d+t?)\.(?:so|dylib)|python3(\d+t?)\.dll)")


class Interpreter:
    """What the host's Python says of itself."""

    def __init__(self, version: str) -> None:
        self.is_stand_in = cross.is_cross_build()
        self.program = cross.stand_in_python(version) if self.is_stand_in else folder("PYTHON")
        isolated = [] if self.is_stand_in else ["-I"]
        facts: list[str] = json.loads(output(self.program, *isolated, "-B", "-c", QUERY))
        self.version, self.flags, self.suffix, self.stdlib, self.site_packages, self.headers = facts
        self.name = f"Python {self.version}{self.flags}"

    def export(self) -> None:
        """Some engines lack these in the core stage, or get them wrong for free-threading."""
        os.environ["PYTHON"] = str(self.program)
        os.environ.update(
            PY_VER=self.version,
            STDLIB_DIR=self.stdlib,
            SP_DIR=self.site_packages,
            EXT_SUFFIX=self.suffix,
        )

    def cmake_defines(self) -> dict[str, str]:
        defines = {
            f"{module}_EXECUTABLE": self.program.as_posix()
            for module in ("Python", "Python3", "PYTHON")
        }
        if (
            self.flags
        ):  # FindPython passes over a free-threaded interpreter unless it is asked for one.
            defines.update(
                {f"{module}_FIND_ABI": "ANY;ANY;ANY;ON" for module in ("Python", "Python3")}
            )
        return defines | (cross.python_artifacts(self.headers) if self.is_stand_in else {})

    def guard_headers(self, inputs_by_object: dict[str, list[str]]) -> None:
        own = Path(self.headers)
        for name, inputs in inputs_by_object.items():
            for header in (
                Path(path) for path in inputs if path.endswith(("patchlevel.h", "pyconfig.h"))
            ):
                twin = own / header.name
                if (
                    (header.parent / "Python.h").exists()
                    and twin.exists()
                    and header.read_bytes() != twin.read_bytes()
                ):
                    self.fail_for_other_python(
                        f"{name} was compiled with the headers in {header.parent}"
                    )

    def guard_files(self, files: list[Path]) -> None:
        if wrong := [
            path.name
            for path in files
            if TAGGED_MODULE.search(path.name) and not path.name.endswith(self.suffix)
        ]:
            fail(
                "extension-suffix",
                f"{self.name} imports modules that end in {self.suffix}, not {listed(wrong)}",
                "let FindPython name the module, "
                "or pass $EXT_SUFFIX to the project in 'bindings.defines'",
            )
        for path in files:
            if "site-packages" in path.parts and not path.is_relative_to(self.site_packages):
                self.fail_for_other_python(f"{path} is not under {self.site_packages}")
            if (
                path.suffix in (".so", ".pyd", ".dylib", ".dll")
                and not path.is_symlink()
                and path.stat().st_size
            ):
                with (
                    path.open("rb") as file,
                    mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content,
                ):
                    linked = {
                        "3." + (unix or windows).decode()
                        for unix, windows in PYTHON_LIBRARY.findall(content)
                    }
                if linked and self.version + self.flags not in linked:
                    self.fail_for_other_python(
                        f"{path.name} links to Python {listed(sorted(linked))}"
                    )

    def fail_for_other_python(self, evidence: str) -> None:
        fail(
            "other-python",
            f"this package is for {self.name}, but its module was built for another: {evidence}",
            "make the project use the Python that CMake is given, "
            "or pass $PYTHON and $SP_DIR in 'bindings.defines'",
        )
