"""Stand-ins for the compilers, for a build that has no setting for a compiler launcher.

Each one notes its command, and passes it to sccache if `megabuild build` gave one.
"""

from __future__ import annotations

import json
import os
import re
import shlex
import shutil
from dataclasses import dataclass
from pathlib import Path

from .packages import checksum
from .protocol import Settings
from .shell import WINDOWS, folder, output

COMPILER_VARIABLES = ("CC", "CXX", "GCC", "GXX", "CLANG", "CLANGXX", "FC", "F77", "F90", "CUDACXX")
USUAL_NAMES = ("cc", "c++", "gcc", "g++", "clang", "clang++", "nvcc", "hipcc", "cl", "clang-cl")
SOURCE_SUFFIX = re.compile(r"\.(c|cc|cp|cpp|cxx|c\+\+|m|mm|cu|hip|s|f|for|f90|f95|f03)$", re.I)

# It runs no other program, as Bazel and its like empty the environment. A compiler that another
# one starts, and the probes of a configure step, go straight through.
SHIM = """#!/bin/sh
# sccache tells compilers apart by their files: {identity}
[ -z "$MEGABUILD_IN_COMPILER" ] || exec {compiler} "$@"
case "$PWD $* " in
*conftest.* | */CMakeScratch/* | */CMakeTmp/* | */CompilerId* | */meson-private/* | *" ___ "*)
    exec {compiler} "$@" ;;
esac
[ ! -e {notes}/stop ] || exit 1
printf '%s\\000' "$#" "$PWD" "$@" 2>/dev/null >>{notes}/$$.note
case " $* " in
*" -c "* | *" -dc "* | *" --compile "* | *" --crate-name "*)
    export MEGABUILD_IN_COMPILER=1 {variables}
    exec {launcher} {compiler} "$@" ;;
esac
exec {compiler} "$@"
"""


@dataclass
class Compile:
    """One source that a compiler was given. For Rust it is a crate, which has no `product`."""

    source: str
    product: str
    folder: Path
    words: list[str]
    started: float


def compiles_in(place: Path, words: list[str], started: float) -> list[Compile]:
    """A command that links, preprocesses or asks for a version has none."""
    if "--crate-name" in words[:-1]:
        return [Compile(words[words.index("--crate-name") + 1], "", place, words, started)]
    if {"-E", "-M", "-MM"} & set(words):
        return []
    after = {word: words[index + 1] for index, word in enumerate(words[:-1])}
    sources = [
        word
        for word in words
        if SOURCE_SUFFIX.search(word)
        and not word.startswith("-")
        and word not in (after.get("-o"), after.get("-include"))
    ]
    return [
        Compile(
            os.path.normpath(place / source),
            os.path.normpath(place / after.get("-o", Path(source).stem + ".o")),
            place,
            words,
            started,
        )
        for source in sources
    ]


class Shims:
    """The stand-ins of one stage, and the compiles that went through them."""

    def __init__(self, driver: Settings, *, caches_cuda: bool) -> None:
        self.driver = driver
        self.caches_cuda = caches_cuda
        # Beside bin/, since some builds find a toolkit two steps up from its compiler.
        self.folder = folder("BUILD_PREFIX") / "megabuild-bin"
        self.notes = self.folder / "notes"
        shutil.rmtree(self.folder, ignore_errors=True)
        self.read_sizes: dict[str, int] = {}
        self.served_before: int | None = None

    def for_compilers(self) -> dict[str, str]:
        """Write one for each compiler of the build environment, and return the new variables."""
        self.start()
        named = {name: os.environ.get(name, "").split(" ")[0] for name in COMPILER_VARIABLES}
        variables = {"PATH": f"{self.folder}{os.pathsep}{os.environ['PATH']}"}
        for program in {*named.values(), *USUAL_NAMES} - {""}:
            found = Path(shutil.which(program) or "")
            if WINDOWS and found.stem in ("cl", "clang-cl") and self.driver.launcher:
                # Under a compiler's name, sccache runs the next one of that name on PATH.
                shutil.copy(self.driver.launcher, self.folder / found.name)
            elif not WINDOWS and found.is_relative_to(folder("BUILD_PREFIX")):
                self.write(self.folder / found.name, found)
                for name in (name for name in named if named[name] == str(found)):
                    variables[name] = os.environ[name].replace(
                        str(found), str(self.folder / found.name), 1
                    )
        if (self.folder / "nvcc").exists():
            variables["PYTORCH_NVCC"] = os.environ.get("PYTORCH_NVCC", str(self.folder / "nvcc"))
        return variables

    def for_rust(self) -> dict[str, str]:
        """The variables that make cargo use sccache, or keep to the machine's cores without it."""
        if not self.driver.launcher:
            return {"CARGO_BUILD_JOBS": os.environ["CPU_COUNT"]}
        self.start()
        wrapper = Path(self.driver.launcher)
        if not WINDOWS:
            # By this name, the `cc` crate also puts it before C compilers.
            wrapper = self.folder / "rust" / "sccache"
            wrapper.parent.mkdir()
            self.write(wrapper, None)
        return {"RUSTC_WRAPPER": str(wrapper), "CARGO_INCREMENTAL": "0"}

    def start(self) -> None:
        before = self.folder.parent.stat()
        self.notes.mkdir(parents=True, exist_ok=True)
        # spare_tools.py takes a new time for a change by the build.
        os.utime(self.folder.parent, ns=(before.st_atime_ns, before.st_mtime_ns))
        if WINDOWS and self.driver.launcher and self.served_before is None:
            self.served_before = self.served()

    def write(self, path: Path, compiler: Path | None) -> None:
        """With no compiler, the shim takes one as its first argument."""
        settings = self.driver.environment.items()
        launcher = self.driver.launcher if path.name != "nvcc" or self.caches_cuda else ""
        text = SHIM.format(
            identity=checksum(str(compiler)) if compiler else "",
            compiler=shlex.quote(str(compiler)) if compiler else "",
            notes=shlex.quote(str(self.notes)),
            launcher=shlex.quote(launcher) if launcher else "",
            variables=shlex.join(f"{k}={v}" for k, v in settings if k.startswith("SCCACHE_")),
        )
        path.write_text(text, encoding="utf-8")
        path.chmod(0o755)

    def stop(self) -> None:
        """Make every further compile fail, which ends the build."""
        (self.notes / "stop").touch()

    def take_compiles(self) -> list[Compile]:
        """Those that began since the last call."""
        compiles = []
        for note in self.notes.glob("*.note"):
            facts, done = note.stat(), self.read_sizes.get(note.name, 0)
            fields = note.read_bytes()[done:].split(b"\0")[:-1] if facts.st_size > done else []
            # The last command may be only half written.
            while fields and len(fields) >= (length := int(fields[0]) + 2):
                place, *words = map(os.fsdecode, fields[1:length])
                compiles += compiles_in(Path(place), words, facts.st_mtime)
                done += sum(len(field) + 1 for field in fields[:length])
                fields = fields[length:]
            self.read_sizes[note.name] = done
        return sorted(compiles, key=lambda one: one.started)

    def served(self) -> int:
        answer = output(self.driver.launcher, "--show-stats", "--stats-format=json")
        stats = json.loads(answer)["stats"]
        return sum(sum(stats[kind]["counts"].values()) for kind in ("cache_hits", "cache_misses"))

    def total(self, counted: int) -> int:
        """The stage's compiles, of which its tree has `counted` some."""
        if self.served_before is None:
            return counted + len(self.take_compiles())
        # Windows has no shell to write notes, so there sccache does the counting.
        return max(counted, self.served() - self.served_before)
