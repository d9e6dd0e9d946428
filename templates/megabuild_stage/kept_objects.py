"""Puts a core's objects aside while Ninja builds them, for the next run to start from.

That run has a fresh source and a freshly configured tree, like any other. reused_objects.py gives
it the objects that a compile would only make again.
"""

from __future__ import annotations

import contextlib
import json
import os
import re
import shutil
import subprocess
import threading
import time
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path

from .packages import checksum
from .shell import folder, output
from .tree import Tree

C_FAMILY = re.compile(r"\.(c|cc|cpp|cxx|c\+\+|m|mm|cu|hip)$", re.IGNORECASE)
# A compile writes these beside its object, and Ninja does not know of them.
BY_PRODUCTS = (".dwo", ".gcno", ".su")
STAGE_FOLDERS = ("SRC_DIR", "PREFIX", "BUILD_PREFIX")


@dataclass
class Record:
    """What the objects in one folder were compiled from."""

    toolchain: str = ""
    log_header: str = ""
    objects: dict[str, tuple[str, str]] = field(default_factory=dict)
    """Each one's checksum, and its line in Ninja's log."""
    inputs: dict[str, tuple[int, str]] = field(default_factory=dict)
    """Each one's time and checksum."""
    paths_before: list[str] = field(default_factory=list)
    """All that an #include could find before Ninja ran, and what it has added since."""
    paths_added: list[str] = field(default_factory=list)


def visible_paths(tree: Tree) -> set[str]:
    """The files of the stage's folders, also behind links, and those that the build will write."""
    paths = set(tree.outputs())
    pending = [folder(root) for root in (*STAGE_FOLDERS, "RECIPE_DIR")]
    seen = [root.resolve() for root in pending]
    while pending:
        for parent, folders, names in os.walk(pending.pop()):
            paths.update(f"{parent}{os.sep}{name}" for name in (*folders, *names))
            for link in filter(Path.is_symlink, (Path(parent, name) for name in folders)):
                real = link.resolve()
                if not any(real.is_relative_to(one) or one.is_relative_to(real) for one in seen):
                    seen.append(real)
                    pending.append(link)
    return {path for path in paths if not path.endswith((".o", ".obj", ".o.d", ".pyc"))}


def files_in_commands(tree: Tree, names: Iterable[str]) -> dict[str, set[str]]:
    """For each object of a C-like language, the files that its command names.

    Its source, its compiler and a file of options are among them.
    """
    wanted = set(names)
    paths: dict[str, str] = {}
    named = {}
    for step in tree.compile_database():
        if "-fprofile-use" in step["command"]:
            continue  # Nothing names the profiles that it reads.
        if (name := Path(step["output"]).as_posix()) in wanted and C_FAMILY.search(step["file"]):
            words = {step["file"], *re.split(r"""[\s"'=@,]+""", step["command"])}
            for word in words - paths.keys():
                path = os.path.normpath(tree.folder / word)
                paths[word] = path if os.path.isfile(path) else ""  # noqa: PTH113
            named[name] = {paths[word] for word in words} - {"", str(tree.folder / name)}
    return named


class KeptObjects:
    """A folder with links to a tree's objects, Ninja's list of their headers, and a Record."""

    def __init__(self, tree: Tree, place: Path) -> None:
        self.tree, self.place = tree, place
        try:
            self.record = Record(**json.loads((place / "record.json").read_bytes()))
        except (OSError, ValueError, TypeError):
            self.record = Record()

    @contextlib.contextmanager
    def following_the_build(self) -> Iterator[None]:
        """Save now and then, as a stage can be killed, in at most a fiftieth of the time."""
        ended = threading.Event()

        # A full disk, or one without hard links, only costs the next run its head start.
        if_possible = contextlib.suppress(OSError, subprocess.CalledProcessError)

        def follow() -> None:
            pause = 10.0
            while not ended.wait(pause):
                start = time.monotonic()
                with if_possible:
                    self.save()
                pause = max(10, 50 * (time.monotonic() - start))

        follower = threading.Thread(target=follow)
        follower.start()
        try:
            yield
        finally:
            ended.set()
            follower.join()
            with if_possible:
                self.save()
                self.restore_times(self.record.inputs)

    def save(self) -> None:
        record = self.record
        record.log_header, lines = self.tree.log()
        new = [name for name in lines if record.objects.get(name, ("", ""))[1] != lines[name]]
        named = files_in_commands(self.tree, filter(self.can_be_kept, new))
        for name in named:
            record.objects.pop(name, None)
            (self.place / name).parent.mkdir(parents=True, exist_ok=True)
            (self.place / name).unlink(missing_ok=True)
            (self.place / name).hardlink_to(self.tree.folder / name)
        headers = self.headers_of(named)
        self.note_inputs(set(record.inputs).union(*headers.values(), *named.values()))
        record.objects |= {name: (checksum(self.place / name), lines[name]) for name in headers}
        record.paths_added = [*visible_paths(self.tree).difference(record.paths_before)]
        (self.place / "record.part").write_text(json.dumps(asdict(record)), encoding="utf-8")
        (self.place / "record.part").replace(self.place / "record.json")

    def can_be_kept(self, name: str) -> bool:
        path = self.tree.folder / name
        return (
            name.endswith((".o", ".obj"))
            and Path(os.path.normpath(path)).is_relative_to(self.tree.folder)
            and not Path(name).is_absolute()
            and path.exists()
            and not any(path.with_suffix(suffix).exists() for suffix in BY_PRODUCTS)
        )

    def headers_of(self, names: Iterable[str]) -> dict[str, list[str]]:
        """Ask about a copy of Ninja's list, as a second Ninja could damage the one in use."""
        self.place.mkdir(parents=True, exist_ok=True)
        shutil.copy(self.tree.folder / ".ninja_deps", self.place / "deps.part")
        (self.place / "deps.part").replace(self.place / ".ninja_deps")
        steps = "".join(f"build {re.sub('[ :$]', lambda m: '$' + m[0], n)}: c\n" for n in names)
        (self.place / "build.ninja").write_text(
            f"rule c\n command = c\n deps = gcc\n{steps}",
            encoding="utf-8",
            errors="surrogateescape",
        )
        listing = output("ninja", "-C", self.place, "-n", "-t", "deps")
        return self.tree.read_deps(listing, only_finished=True)

    def note_inputs(self, paths: Iterable[str]) -> None:
        """A file that was written again with the same content keeps its first time."""
        for path in paths:
            if not Path(path).is_file():
                self.record.inputs.pop(path, None)
                continue
            stamp, known = Path(path).stat().st_mtime_ns, self.record.inputs.get(path, (0, ""))
            if stamp != known[0] and (content := checksum(path)) != known[1]:
                self.record.inputs[path] = (stamp, content)

    def restore_times(self, paths: Iterable[str]) -> None:
        """With their first times, Ninja judges inputs as it would have in the objects' tree."""
        roots = tuple(os.environ[root] for root in STAGE_FOLDERS)
        for path in paths:
            stamp = self.record.inputs[path][0]
            if Path(path).stat().st_mtime_ns != stamp and os.path.realpath(path).startswith(roots):
                os.utime(path, ns=(stamp, stamp))
