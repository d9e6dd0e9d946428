"""The checks on a package that is built once for several Pythons or platforms."""

from __future__ import annotations

from pathlib import Path

from .interpreter import TAGGED_MODULE
from .shell import fail, folder, listed

BINARY_STARTS = (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"!<arch>\n", b"MZ\x90\x00")


def guard_limited_api(inputs_by_object: dict[str, list[str]]) -> None:
    """Python.h includes its cpython/ folder only where Py_LIMITED_API is not defined."""
    if unlimited := sorted(
        name
        for name, inputs in inputs_by_object.items()
        if any(Path(path).parts[-2:] == ("cpython", "object.h") for path in inputs)
    ):
        fail(
            "not-abi3",
            f"the package is to serve later Pythons, but {listed(unlimited)} "
            "was compiled without Py_LIMITED_API",
            "turn on the project's option for the stable ABI, or remove 'abi3'",
        )


def guard_stable_names(files: list[Path]) -> None:
    if tagged := [path.name for path in files if TAGGED_MODULE.search(path.name)]:
        fail(
            "not-abi3",
            f"the package is to serve later Pythons, but they would not import {listed(tagged)}",
            "turn on the project's option for the stable ABI, "
            "or pass it $EXT_SUFFIX, which is .abi3.so here",
        )


def is_binary(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(8).startswith(BINARY_STARTS)


def guard_no_binaries(files: list[Path], package: str) -> None:
    if binaries := [path.name for path in files if not path.is_symlink() and is_binary(path)]:
        fail(
            "not-noarch",
            f"{package} is noarch, but holds compiled code: {listed(binaries)}",
            "leave those files to another package, or remove 'noarch'",
        )


def guard_no_windows_paths(files: list[Path], package: str) -> None:
    """A job for Linux or macOS writes a package of the same name, and only one is uploaded."""
    library = folder("PREFIX") / "Library"
    if misplaced := [path.name for path in files if path.is_relative_to(library)]:
        fail(
            "not-noarch",
            f"{package} is noarch, but holds files in Windows' Library/: {listed(misplaced)}",
            "remove 'noarch', or install those files under $PREFIX on every platform",
        )


class Noarch:
    """The part of a stage that a recipe may mark as noarch."""

    is_noarch = is_for_windows_and_unix = False

    def noarch(self, *, for_windows_and_unix: bool = False) -> None:
        self.is_noarch, self.is_for_windows_and_unix = True, for_windows_and_unix

    def guard_noarch(self, files: list[Path], package: str) -> None:
        if self.is_noarch:
            guard_no_binaries(files, package)
        if self.is_for_windows_and_unix:
            guard_no_windows_paths(files, package)
