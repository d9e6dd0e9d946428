"""Brings a stage its source or the core's tree, and takes the tree out of the engine's sight.

The engine would copy all of it once to store it, and twice for each output.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from pathlib import Path

from .mirror import Mirror, copy_into, is_folder, open_up, remove
from .protocol import Settings
from .shell import folder

OWN = "_megabuild"
OF_ENGINE = (
    r"\.source_info\.json|build_env\.(sh|bat)|conda_build\.(sh|bat|log)|conda_build_script\.py"
)
# src/state/spares.cpp knows by these files what a folder is a copy of.
COPY_OF_SOURCE, COPY_OF_TREE = f"{OWN}/copy-of-source.json", f"{OWN}/copy-of-tree.json"
# src/engine/trees.cpp knows by this one that a stored tree has a parked part.
PARKED = f"{OWN}/parked.txt"
# The stages that compile nothing read these, and fetch no tree.
NOT_PARKED = re.compile(rf"{OF_ENGINE}|{PARKED}|{OWN}/(cuts|core\.json)")
NOT_COPIED = f"{NOT_PARKED.pattern}|{COPY_OF_SOURCE}|{COPY_OF_TREE}"


def movable(top: Path, above: str = "") -> Iterator[tuple[str, os.DirEntry[str]]]:
    for entry in list(os.scandir(top / above)):
        if above + entry.name == OWN:
            yield from movable(top, f"{OWN}/")
        elif not NOT_PARKED.fullmatch(above + entry.name):
            yield above + entry.name, entry


def move_contents(origin: Path, destination: Path) -> None:
    """The work folder itself stays, as the engine's scripts run in it."""
    (destination / OWN).mkdir(parents=True, exist_ok=True)
    for path, entry in movable(origin):
        if os.path.lexists(destination / path):
            continue
        if is_folder(entry):
            open_up(entry.path)
        Path(entry).rename(destination / path)


def bring(driver: Settings) -> None:
    """Fill the work folder, if the engine has not. megabuild may lend a used copy to start from."""
    work = folder("SRC_DIR")
    if driver.parked_tree and (work / PARKED).exists():
        original, record = Path(driver.parked_tree), COPY_OF_TREE
    elif driver.source:
        original, record = Path(driver.source), COPY_OF_SOURCE
    else:
        return
    print("Filling the work folder from", original, flush=True)
    # Besides the engine's copies of parked files, there is whatever activation scripts wrote.
    extra = [path for path, _ in movable(work) if not os.path.lexists(original / path)]
    for path, entry in movable(work):
        if path not in extra:
            remove(entry)
    if driver.spares and (used := Path(driver.spares, "copy")).exists():
        move_contents(used, work)
    left_alone = NOT_COPIED if record == COPY_OF_TREE else f"{OF_ENGINE}|{OWN}"
    mirror = Mirror(work / record, re.compile("|".join([left_alone, *map(re.escape, extra)])))
    if record == COPY_OF_SOURCE:
        for entry in list(os.scandir(work / OWN)):
            remove(entry)
    mirror.run(original, work)


def park(driver: Settings) -> None:
    work, place = folder("SRC_DIR"), Path(driver.parked_tree)
    move_contents(work, place)
    (work / PARKED).touch()
    for start in driver.packaged_sources:
        above, _, name = start.rpartition("/")
        if (place / above).is_dir():
            (work / above).mkdir(parents=True, exist_ok=True)
            shown = [path for path in (place / above).iterdir() if path.name.startswith(name)]
            copy_into(work / above, (str(path) for path in shown if path != place / OWN))
