"""Leaves the build environment for the next stage, which then has little or nothing to install."""

from __future__ import annotations

import os
import shutil
from pathlib import Path

from .shell import folder


def has_changed(place: str, since: int) -> bool:
    """A file of the package cache gets a new change time with each further link to it."""
    for entry in os.scandir(place):
        facts = entry.stat(follow_symlinks=False)
        if entry.is_dir(follow_symlinks=False):
            if facts.st_mtime_ns >= since or has_changed(entry.path, since):
                return True
        elif (facts.st_ctime_ns if facts.st_nlink == 1 else facts.st_mtime_ns) >= since:
            return True
    return False


class SpareTools:
    """src/state/spares.cpp takes them from `spares`."""

    def __init__(self, spares: Path) -> None:
        self.prefix, self.place = folder("BUILD_PREFIX"), spares / "tools"
        # The engine writes this file between installing the environment and activating it.
        self.installed = (folder("SRC_DIR") / "build_env.sh").stat().st_mtime_ns

    def set_aside(self, shims: Path) -> bool:
        """Only if it holds exactly what its packages do."""
        if self.prefix.stat().st_mtime_ns >= self.installed:
            return False
        shutil.rmtree(shims, ignore_errors=True)
        if any(self.prefix.glob("bin/.*-post-link.sh")):
            return False
        if has_changed(str(self.prefix), self.installed):
            return False
        self.place.mkdir(parents=True)
        self.prefix.rename(self.place / "prefix")
        (self.place / "path").write_bytes(os.fsencode(self.prefix))
        return True

    def leave_link(self) -> None:
        """The engine reads the environment while it makes the package."""
        self.prefix.symlink_to(self.place / "prefix")
