"""The two files that pass between `megabuild build` and a stage.

src/spec/stage_protocol.hpp defines them and explains each field. Under a plain engine there is no
driver: the settings keep their defaults, and no report is written.
"""

from __future__ import annotations

import json
import os
from dataclasses import asdict, dataclass, field
from pathlib import Path

from .shell import fail

FORMAT_VERSION = 4


@dataclass
class Settings:
    environment: dict[str, str] = field(default_factory=dict)
    launcher: str = ""
    tree_is_built: bool = False
    source: str = ""
    parked_tree: str = ""
    packaged_sources: list[str] = field(default_factory=list)
    spares: str = ""
    kept_objects: str = ""
    report: str = ""
    places: dict[str, str] = field(default_factory=dict)


@dataclass
class Report:
    compiles: int = 0
    recompiles: int = 0
    reused: int = 0
    slowest_files: dict[str, float] = field(default_factory=dict)
    used: dict[str, list[str]] = field(default_factory=dict)
    python_bound: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)


def read_settings() -> Settings:
    """They come in a file because the engine would take a changed variable for another core."""
    path = os.environ.get("MEGABUILD_SETTINGS")
    if not path:
        return Settings()
    fields = json.loads(Path(path).read_bytes())
    if fields.pop("format_version", None) != FORMAT_VERSION:
        fail(
            "other-driver",
            f"{path} was written by another megabuild than this stage script",
            "run 'megabuild generate' with the megabuild that builds",
        )
    return Settings(**fields)


def write_report(report: Report, path: Path) -> None:
    """A stage that is killed leaves a whole report or none."""
    text = json.dumps({"format_version": FORMAT_VERSION, **asdict(report)}, ensure_ascii=False)
    unfinished = path.with_suffix(".part")
    # A file's name need not be UTF-8, and JSON must be.
    unfinished.write_text(text, encoding="utf-8", errors="replace")
    unfinished.replace(path)
