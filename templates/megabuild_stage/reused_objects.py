"""Gives a fresh tree those objects of the last run that a compile would only make again.

Every generator still runs. An object comes back only if all that it read has the same content
afterwards, and Ninja then compares its command.
"""

from __future__ import annotations

import contextlib
import hashlib
import json
import os
import re
import shutil
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from .kept_objects import KeptObjects, Record, files_in_commands, visible_paths
from .packages import checksum
from .shell import folder
from .tree import Tree

READ_BY_COMPILERS = re.compile(
    r"CPATH|\w*INCLUDE(_PATH)?|COMPILER_PATH|_?CL_?|SDKROOT|\w*SYSROOT|\w+_DEPLOYMENT_TARGET"
    r"|LD_(LIBRARY_PATH|PRELOAD)|(CCC|CUDA|GCC|HIP|NVCC|ROCM)\w*"
)
# With more, looking for their names in every header takes longer than sccache does.
MOST_NEW_NAMES = 200
REUSED = "megabuild-reused.json"


def digest(*facts: object) -> str:
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()


@dataclass
class Keeping:
    """Where a job keeps its objects, and a digest of the packages that compile them."""

    place: str
    tools: str

    def place_of(self, tree: Tree) -> Path:
        return Path(self.place) / digest(str(tree.folder))[:8]

    @contextlib.contextmanager
    def around_ninja(self, tree: Tree, arguments: list[str]) -> Iterator[None]:
        """The first time for a tree, give it the last run's objects. Each time, keep its own."""
        is_ours = tree.folder.is_relative_to(folder("SRC_DIR"))
        if not (self.place and is_ours and (tree.folder / "build.ninja").exists()):
            yield
            return
        kept = KeptObjects(tree, self.place_of(tree))
        if not (tree.folder / REUSED).exists():
            variables = {k: v for k, v in os.environ.items() if READ_BY_COMPILERS.fullmatch(k)}
            Reuse(kept, digest(self.tools, variables, arguments)).run()
        with kept.following_the_build():
            yield

    def drop_all_but(self, tree: Tree) -> None:
        for place in Path(self.place).glob("*") if self.place else ():
            if place != self.place_of(tree):
                shutil.rmtree(place)


def reused_in(tree: Tree) -> list[str]:
    """The objects that a tree was given, and that Ninja did not compile again."""
    note = tree.folder / REUSED
    stamps: dict[str, int] = json.loads(note.read_bytes()) if note.exists() else {}
    paths = {name: tree.folder / name for name in stamps}
    return [
        n for n, path in paths.items() if path.exists() and path.stat().st_mtime_ns == stamps[n]
    ]


class Reuse:
    """Moves from the last run's record to the first one of this run."""

    def __init__(self, kept: KeptObjects, toolchain: str) -> None:
        self.kept, self.tree, self.place = kept, kept.tree, kept.place
        self.old = kept.record
        self.new = kept.record = Record(toolchain, paths_before=[*visible_paths(self.tree)])

    def run(self) -> None:
        if self.old.toolchain == self.new.toolchain and (self.place / ".ninja_deps").exists():
            self.give_back_objects()
        if not self.new.objects:
            shutil.rmtree(self.place, ignore_errors=True)
        for name in self.old.objects.keys() - self.new.objects.keys():
            (self.place / name).unlink(missing_ok=True)
        stamps = {name: (self.tree.folder / name).stat().st_mtime_ns for name in self.new.objects}
        (self.tree.folder / REUSED).write_text(json.dumps(stamps), encoding="utf-8")

    def give_back_objects(self) -> None:
        shutil.copy(self.place / ".ninja_deps", self.tree.folder)
        headers = self.tree.read_deps(self.tree.tool("deps"))
        outputs = self.tree.outputs()
        reads, needs = {}, {}
        for name, (inputs, first) in self.tree.declared_inputs(
            headers.keys() & self.old.objects.keys()
        ).items():
            reads[name] = {*headers[name], *inputs}
            needs[name] = {*first, *(outputs[path] for path in reads[name] & outputs.keys())}
        for wave in self.waves({n: needs[n] for n in reads if reads[n] <= self.old.inputs.keys()}):
            self.tree.build_each(set().union(*(needs[name] for name in wave)))
            named = files_in_commands(self.tree, wave)
            self.place_unchanged({name: reads[name] | named[name] for name in named})

    def waves(self, needs: dict[str, set[str]]) -> list[list[str]]:
        """A generator may be built from objects, which must then come before its users."""
        objects_behind = self.tree.count_objects_behind(set().union(*needs.values()))
        waves = defaultdict(list)
        for name, targets in needs.items():
            waves[max((objects_behind[target] for target in targets), default=0)].append(name)
        return [waves[count] for count in sorted(waves)]

    def place_unchanged(self, reads: dict[str, set[str]]) -> None:
        unchanged = self.unchanged(set().union(*reads.values()))
        names = [
            name
            for name, paths in reads.items()
            if paths <= unchanged
            and not (self.tree.folder / name).exists()
            and checksum(self.place / name) == self.old.objects[name][0]
        ]
        inputs = set().union(*(reads[name] for name in names))
        self.new.inputs |= {path: self.old.inputs[path] for path in inputs}
        self.kept.restore_times(inputs)
        for name in names:
            (self.tree.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.tree.folder / name).hardlink_to(self.place / name)
            self.new.objects[name] = self.old.objects[name]
        self.tree.add_to_log(self.old.log_header, [self.old.objects[name][1] for name in names])

    def unchanged(self, paths: Iterable[str]) -> set[str]:
        """A file that came or went may hide another, or change what __has_include answers."""
        now, before = visible_paths(self.tree), set(self.old.paths_before)
        came_or_went = now.difference(before, self.old.paths_added) | (before - now)
        names = {Path(path).name for path in came_or_went}
        if len(names) > MOST_NEW_NAMES:
            return set()
        twins = {name.casefold() for name in names}
        mentions = [os.fsencode(name + end) for name in names for end in '">']

        def is_unchanged(path: Path) -> bool:
            if str(path) not in self.old.inputs or path.name.casefold() in twins:
                return False
            if not path.is_file():
                return False
            content = path.read_bytes()
            return hashlib.sha256(content).hexdigest() == self.old.inputs[str(path)][1] and (
                b"\0" in content or not any(mention in content for mention in mentions)
            )

        return {path for path in paths if is_unchanged(Path(path))}
