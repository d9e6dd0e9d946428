"""Moves the core's build tree aside, out of the engine's sight.

The engine would copy it once to store it, and twice for each output.
"""

from __future__ import annotations

import shutil
import sys
from pathlib import Path

from .shell import folder, run


def origin_file() -> Path:
    """megabuild knows by this file that a stored tree has a parked part."""
    return folder("SRC_DIR") / "_megabuild" / "parked.txt"


def park(tree: Path, place: Path) -> None:
    # A tree that was built among the sources holds files that the package may need.
    if tree.is_relative_to(folder("SRC_DIR")) and not (tree / "CMakeLists.txt").exists():
        origin_file().write_text(str(tree), encoding="utf-8")
        tree.rename(place)


def fetch(place: Path) -> None:
    """Copy the parked tree back. Hard links would let a compiler write into the original."""
    if not origin_file().exists():
        return
    tree = Path(origin_file().read_text(encoding="utf-8"))
    tree.parent.mkdir(parents=True, exist_ok=True)
    if sys.platform == "linux":
        run("cp", "-a", "--reflink=auto", "-T", place, tree)
    else:
        shutil.copytree(place, tree, symlinks=True, dirs_exist_ok=True)
