"""Leaves what `megabuild shell` needs to enter a stage that has failed.

src/run/scene.hpp describes the record.
"""

from __future__ import annotations

import contextlib
import os
from collections.abc import Callable, Iterator
from pathlib import Path


@contextlib.contextmanager
def recorded_on_failure(tree: Callable[[], Path]) -> Iterator[None]:
    try:
        yield
    except BaseException:
        if record := os.environ.get("MEGABUILD_SCENE"):
            variables = {**os.environ, "MEGABUILD_TREE": str(tree())}
            fields = [str(Path.cwd()), *(f"{name}={value}" for name, value in variables.items())]
            # The failure may be a full disk, and must not be hidden by another.
            with contextlib.suppress(OSError):
                Path(record).write_bytes(b"".join(os.fsencode(field) + b"\0" for field in fields))
                Path(record + ".whole").touch()
        raise


def is_entered() -> bool:
    """Whether a user runs the script again, by hand."""
    return "MEGABUILD_TREE" in os.environ


def stop_if_asked() -> None:
    """Fail at the end of a stage, so that the engine leaves its folders as they are."""
    if os.environ.pop("MEGABUILD_STOP", ""):
        raise SystemExit("stopping here for 'megabuild shell'")
