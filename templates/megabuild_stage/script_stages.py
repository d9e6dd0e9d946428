"""The stages of a project that the spec's own commands build and install."""

from __future__ import annotations

import json
import os
import shutil
import time
from collections.abc import Callable
from pathlib import Path

from .bindings import Bindings
from .core import Core
from .interpreter import TAGGED_MODULE
from .packages import Solve
from .script_packages import packages_in_reach
from .script_tree import ScriptTree, shell_command
from .shell import WINDOWS, folder
from .stage import Stage
from .staged_files import files_under


def state_of(path: Path) -> tuple[int, int, int] | None:
    if not os.path.lexists(path):
        return None
    facts = path.lstat()
    return facts.st_ino, facts.st_size, facts.st_mtime_ns


class Script(Stage):
    """The commands install into the prefix. What they add there is then chosen from as usual."""

    commands: tuple[str, ...] = ()

    def script(self, command: str) -> None:
        self.commands += (command,)

    def make_package(self) -> None:
        self.script_tree = self.tree = ScriptTree(self.tree.folder, self.shims)
        self.reachable = packages_in_reach(self.packages)
        self.installed: dict[Path, Path] = {}
        self.probes: set[str] = set()
        super().make_package()

    @property
    def handed_on(self) -> Path:
        return self.tree.folder / "megabuild-script.json"

    def configure(self) -> None:
        if self.handed_on.exists():
            self.take_over_tree(**json.loads(self.handed_on.read_bytes()))
        self.tree.folder.mkdir(exist_ok=True)
        os.environ.update(self.shims.for_compilers(), TREE_DIR=str(self.tree.folder))
        if not WINDOWS:
            os.environ.setdefault("MAKEFLAGS", f"-j{os.environ['CPU_COUNT']}")
        if self.python:
            # Every Python has the same path, so PyO3 could not tell that it changed.
            os.environ.setdefault("PYO3_ENVIRONMENT_SIGNATURE", self.python.name)

    def take_over_tree(
        self, started: int, used: Solve, python_sources: list[str], probes: list[str]
    ) -> None:
        """Make goes by times: the dependencies must not look new, and Python's users must."""
        for path, (environment, name) in self.packages.owners.items():
            state = state_of(Path(path)) if name in used[environment] else None
            if state and state[2] > started and not Path(path).is_symlink():
                os.utime(path, ns=(started, started))
        for source in filter(Path.exists, map(Path, python_sources)):
            source.touch()
        self.probes = set(probes)

    def compile(self, on_compile: Callable[[str], None] | None = None) -> None:
        is_first, started = not self.handed_on.exists(), time.time_ns()
        originals = self.lend_copies_of_core()
        before = {path: state_of(path) for path in files_under(self.prefix)}
        modules = self.modules_in_source() if is_first else set()

        def on_object(name: str) -> None:
            if on_compile and name not in self.probes:
                on_compile(name)

        self.script_tree.run(shell_command([*self.commands], self.scratch), self.source, on_object)
        for path in files_under(self.prefix):
            if path not in before or (path in originals and state_of(path) != before[path]):
                self.installed[path] = self.scratch / "installed" / str(len(self.installed))
                self.installed[path].parent.mkdir(exist_ok=True)
                path.replace(self.installed[path])
        for path, original in originals.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            original.replace(path)
        if is_first:
            self.hand_on(started, modules)

    def lend_copies_of_core(self) -> dict[Path, Path]:
        """The commands may install the core again, and would write through to the package cache."""
        (self.scratch / "originals").mkdir(exist_ok=True)
        originals: dict[Path, Path] = {}
        for path in filter(os.path.lexists, self.files_of_core()):
            aside = originals[path] = self.scratch / "originals" / str(len(originals))
            path.replace(aside)
            shutil.copy2(aside, path, follow_symlinks=False)
        return originals

    def modules_in_source(self) -> set[Path]:
        return {path for path in files_under(folder("SRC_DIR")) if TAGGED_MODULE.search(path.name)}

    def hand_on(self, started: int, modules_before: set[Path]) -> None:
        # A later stage's commands would take these for their own Python's.
        for path in self.modules_in_source() - modules_before:
            path.unlink()
        inputs = self.tree.inputs_by_object().values()
        record = {
            "started": started,
            "used": self.reachable,
            # What the commands compiled and threw away, they will compile again.
            "probes": [name for name in self.script_tree.steps if not Path(name).exists()],
            "python_sources": sorted({paths[0] for paths in inputs if len(paths) > 1}),
        }
        self.handed_on.write_text(json.dumps(record), encoding="utf-8")

    def install_into(self, destination: Path) -> None:
        for path, kept in self.installed.items():
            staged = destination / path.relative_to(path.anchor)
            staged.parent.mkdir(parents=True, exist_ok=True)
            kept.replace(staged)

    def packages_used(self, inputs_by_object: dict[str, list[str]], *, with_python: bool) -> Solve:
        return packages_in_reach(self.packages, with_python=True) if with_python else self.reachable


class ScriptCore(Script, Core):
    pass


class ScriptBindings(Script, Bindings):
    def recompile(self, pattern: str) -> None:
        super().recompile(str(folder("SRC_DIR") / pattern))
