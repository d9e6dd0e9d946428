"""The variables and commands of a stage, and how it fails."""

from __future__ import annotations

import codecs
import contextlib
import io
import os
import re
import shlex
import subprocess
import sys
import threading
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NoReturn

WINDOWS = os.name == "nt"
VARIABLE = re.compile(r"\$(?:\$|([A-Za-z_]\w*)|\{([A-Za-z_]\w*)\})")


def fail(kind: str, cause: str, hint: str = "") -> NoReturn:
    sys.stdout.flush()
    raise SystemExit(
        f"megabuild error [{kind}]: {cause}" + (f"\nmegabuild hint: {hint}" if hint else "")
    )


def listed(items: list[str], most: int = 5) -> str:
    return ", ".join(items[:most]) + (f" and {len(items) - most} more" if len(items) > most else "")


def folder(variable: str) -> Path:
    return Path(os.environ[variable])


def expand(text: str, *, for_cmake: bool = False) -> str:
    """Replace $NAME and ${NAME} by that build variable, and $$ by a dollar sign."""

    def value(match: re.Match[str]) -> str:
        name = match[1] or match[2]
        if name is None:
            return "$"
        if name == "ORIGIN":  # The dynamic loader's word, not a variable.
            return match[0]
        if name not in os.environ:
            fail(
                "unset-variable",
                f"${name} is not set in this stage: {text}",
                "write $$ for a plain dollar sign",
            )
        # CMake copies a define into its own scripts, where a backslash is an escape.
        return os.environ[name].replace("\\", "/") if for_cmake and WINDOWS else os.environ[name]

    return VARIABLE.sub(value, text)


@contextlib.contextmanager
def output_as_utf8() -> Iterator[None]:
    """Replace each byte that is not UTF-8 in what this process and its commands print.

    Before 0.74, rattler-build fails a build at the first such byte.
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    originals = {number: os.dup(number) for number in (1, 2)}
    reading_end, writing_end = os.pipe()

    def pass_on() -> None:
        with os.fdopen(reading_end, "rb", 0) as pipe, os.fdopen(os.dup(originals[1]), "wb") as out:
            for text in codecs.iterdecode(iter(lambda: pipe.read(65536), b""), "utf-8", "replace"):
                out.write(text.encode())
                out.flush()

    for number in originals:
        os.dup2(writing_end, number)
    os.close(writing_end)
    reader = threading.Thread(target=pass_on)
    reader.start()
    try:
        yield
    finally:
        sys.stdout.flush()
        for number, original in originals.items():
            os.dup2(original, number)
        reader.join()


def batches(names: Iterable[str]) -> Iterator[list[str]]:
    """Each is short enough for a command line."""
    batch: list[str] = []
    length = 0
    for name in sorted(names):
        batch.append(name)
        if (length := length + len(name) + 8) > (20_000 if WINDOWS else 200_000):
            yield batch
            batch, length = [], 0
    if batch:
        yield batch


def run(*command: str | Path, **variables: str) -> None:
    words = [str(word) for word in command]
    print("+", shlex.join(words), flush=True)
    status = subprocess.run(words, env={**os.environ, **variables}).returncode
    if status:
        fail("command", f"{Path(words[0]).name} ended with status {status}")


def output(*command: str | Path) -> str:
    return subprocess.check_output(command, encoding="utf-8", errors="surrogateescape")


def in_cmd_style(command: str) -> str:
    return VARIABLE.sub(
        lambda match: "$" if match[0] == "$$" else f"%{match[1] or match[2]}%", command
    )


def run_user_command(command: str) -> None:
    print("+", command, flush=True)
    if WINDOWS:
        status = subprocess.run(in_cmd_style(command), shell=True).returncode
    else:
        status = subprocess.run(["bash", "-e", "-o", "pipefail", "-c", command]).returncode
    if status:
        fail("command", f"this command ended with status {status}: {command}")


def normalise_prefix_maps(name: str) -> None:
    """Take the package's name and version out of conda's flags, so that objects can be reused."""
    versioned = re.compile(r"(-prefix-map=\S+=/usr/local/src/conda/)\S+")
    for variable, value in list(os.environ.items()):
        if variable.endswith("FLAGS"):
            os.environ[variable] = versioned.sub(lambda match: match[1] + name, value)


def hide_other_environments() -> None:
    """Take other conda environments off PATH, beside whose folders CMake looks for libraries."""
    own = {folder("PREFIX"), folder("BUILD_PREFIX")}

    def is_foreign(entry: Path) -> bool:
        return any(
            root not in own and (root / "conda-meta").is_dir()
            for root in (entry, *list(entry.parents)[:2])
        )

    entries = os.environ["PATH"].split(os.pathsep)
    os.environ["PATH"] = os.pathsep.join(entry for entry in entries if not is_foreign(Path(entry)))
