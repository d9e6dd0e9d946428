"""Makes a folder a copy of another, and keeps the files that an earlier copy still has right."""

from __future__ import annotations

import json
import os
import re
import shutil
import stat
import subprocess
import sys
from collections.abc import Iterable
from itertools import compress
from pathlib import Path

from .shell import WINDOWS, batches, fail

Entry = os.DirEntry[str]


def is_folder(entry: Entry) -> bool:
    return entry.is_dir(follow_symlinks=False)


def open_up(folder: str | Path) -> None:
    """A build may leave folders read-only, as Go does."""
    if not os.access(folder, os.R_OK | os.W_OK | os.X_OK):
        Path(folder).chmod(stat.S_IRWXU)


def remove(entry: Entry) -> None:
    if is_folder(entry):
        open_up(entry.path)
        for inner in list(os.scandir(entry)):
            remove(inner)
        Path(entry).rmdir()
        return
    if WINDOWS and not entry.is_symlink():
        Path(entry).chmod(stat.S_IWRITE)
    os.unlink(entry)  # noqa: PTH108


def copy_into(folder: str | Path, paths: Iterable[str]) -> None:
    """With times, modes and links. Hard links would let a compiler write into the original."""
    if sys.platform == "linux":
        for batch in batches(paths):
            if subprocess.run(["cp", "-a", "--reflink=auto", *batch, folder]).returncode:
                fail("command", f"cp could not copy into {folder}")
        return
    for path in map(Path, paths):
        if path.is_dir() and not path.is_symlink():
            shutil.copytree(path, Path(folder, path.name), symlinks=True)
        else:
            shutil.copy2(path, Path(folder, path.name), follow_symlinks=False)


def joint_state(original: str, copy: str) -> int:
    """It changes with either file. No program can set back the time of a file's last change."""
    a, b = os.lstat(original), os.lstat(copy)
    of_original = a.st_ino, a.st_ctime_ns, a.st_mtime_ns, a.st_size, a.st_mode
    return hash((of_original, b.st_ino, b.st_ctime_ns, b.st_mtime_ns, b.st_size, b.st_mode))


def unchanged(states: dict[str, int], original: str, copy: str) -> set[str]:
    """The paths whose joint state still holds. Asking takes long, so two processes share it."""

    def holds(path: str) -> bool:
        try:
            return joint_state(f"{original}/{path}", f"{copy}/{path}") == states[path]
        except OSError:
            return False

    paths = list(states)
    if sys.platform == "win32" or not paths:
        return set(filter(holds, paths))
    ours, theirs = paths[: len(paths) // 2], paths[len(paths) // 2 :]
    reader, writer = os.pipe()
    if not (child := os.fork()):
        try:
            with os.fdopen(writer, "wb") as to_parent:
                to_parent.write(bytes(map(holds, theirs)))
        finally:
            os._exit(0)
    os.close(writer)
    # A file with no answer counts as changed.
    with os.fdopen(reader, "rb") as from_child:
        found = {*filter(holds, ours), *compress(theirs, from_child.read())}
    os.waitpid(child, 0)
    return found


class Mirror:
    """`record` tells how each file and its copy were when the copy was made.

    `left_alone` matches paths that are at most two names long.
    """

    def __init__(self, record: Path, left_alone: re.Pattern[str]) -> None:
        self.record, self.left_alone = record, left_alone
        self.states: dict[str, int] = {}
        self.unchanged: set[str] = set()
        self.copied = 0
        try:
            self.earlier: dict[str, int] = json.loads(record.read_bytes())
        except (OSError, ValueError):
            self.earlier = {}

    def run(self, original: Path, copy: Path) -> None:
        self.unchanged = unchanged(self.earlier, str(original), str(copy))
        self.update(str(original), str(copy), "")
        self.record.write_text(json.dumps(self.states), encoding="utf-8")
        print(f"Filled it with {len(self.states)} files, and had to copy {self.copied}", flush=True)

    def entries(self, folder: str, above: str) -> dict[str, Entry]:
        """By their paths from the top."""
        found = {above + entry.name: entry for entry in os.scandir(folder)}
        if above.count("/") > 1:
            return found
        return {path: entry for path, entry in found.items() if not self.left_alone.fullmatch(path)}

    def update(self, original: str, copy: str, above: str) -> None:
        open_up(copy)
        wanted = self.entries(original, above)
        for path, entry in self.entries(copy, above).items():
            source = wanted.get(path)
            if source and is_folder(source) and is_folder(entry):
                self.update(source.path, entry.path, path + "/")
                shutil.copystat(source, entry)
            elif source and path in self.unchanged:
                self.states[path] = self.earlier[path]
            else:
                remove(entry)
                continue
            del wanted[path]
        if wanted:
            copy_into(copy, (entry.path for entry in wanted.values()))
            self.note(wanted, copy, above)

    def note(self, originals: dict[str, Entry], copy: str, above: str) -> None:
        copies = self.entries(copy, above)
        for path, source in originals.items():
            if is_folder(source):
                self.note(self.entries(source.path, path + "/"), copies[path].path, path + "/")
            else:
                self.states[path] = joint_state(source.path, copies[path].path)
                self.copied += 1
