"""In a copy of the core's tree, keeps its objects up to date and drops those of another Python."""

from __future__ import annotations

import fnmatch
import json
import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path

from .packages import Packages, checksum
from .shell import fail, listed
from .tree import TARGET_OF_OBJECT, Tree

CORE_RECORD = "megabuild-core.json"


def helpers_of_modules(
    python_objects: set[str], objects: Iterable[str], commands: dict[str, str]
) -> set[str]:
    """The objects that read nothing of Python, but share a module's flags, which name its folders.

    In a target that is mostly the core's, such flags are a fault for the guard to report.
    """
    by_target = defaultdict(set)
    for name in objects:
        if target := TARGET_OF_OBJECT.search(name):
            by_target[name[: target.end(1)]].add(name)
    return {
        name
        for names in by_target.values()
        if 2 * len(names & python_objects) >= len(names)
        for name in names
        if re.search(r"site-packages|python3\.\d", commands.get(name, ""))
    }


def record_core(
    tree: Tree, objects: set[str], inputs_by_object: dict[str, list[str]], packages: Packages
) -> None:
    """Note in the tree what the core's objects were compiled from."""
    inputs = set().union(*inputs_by_object.values())
    of_python = {
        path
        for path in inputs
        if Path(path).name in ("Python.h", "pyconfig.h")
        or packages.owner(path) in packages.python_bound
    }
    python_objects = {
        name for name, paths in inputs_by_object.items() if not of_python.isdisjoint(paths)
    }
    commands = tree.commands()
    python_objects |= helpers_of_modules(python_objects, inputs_by_object.keys(), commands)
    core_objects = objects - python_objects
    core_inputs = set().union(*(inputs_by_object.get(name, []) for name in core_objects))
    record = {
        "python_objects": sorted(python_objects),
        "commands": {name: commands.get(name, "") for name in sorted(core_objects)},
        "inputs": {
            path: [Path(path).stat().st_mtime_ns, checksum(path)]
            for path in core_inputs
            if Path(path).exists()
        },
    }
    (tree.folder / CORE_RECORD).write_text(json.dumps(record), encoding="utf-8")


class InheritedCore:
    """The core's objects in a copied tree, as `record_core` noted them."""

    def __init__(self, tree: Tree, may_recompile: list[str]) -> None:
        self.tree = tree
        self.may_recompile = may_recompile
        self.recompiled = 0
        record = json.loads((tree.folder / CORE_RECORD).read_bytes())
        self.python_objects: list[str] = record["python_objects"]
        self.commands: dict[str, str] = record["commands"]
        self.inputs: dict[str, tuple[int, str]] = record["inputs"]

    def drop_python_objects(self) -> None:
        """Ninja would keep them if this Python's headers have the same path and an older time."""
        for name in self.python_objects:
            (self.tree.folder / name).unlink(missing_ok=True)

    def settle_inputs(self, on_compile: Callable[[str], None] | None = None) -> None:
        """Run all that may write a core's input again, so that Ninja can be kept from noticing."""
        if str(self.tree.folder / "build.ninja") in self.tree.outputs():
            self.tree.build(["build.ninja"], on_compile)
        self.restore_times()
        outputs = self.tree.outputs()
        if generated := [outputs[path] for path in self.inputs if path in outputs]:
            self.tree.build_each(generated, on_compile)
            self.restore_times()

    def object_times(self) -> dict[str, int]:
        paths = {name: self.tree.folder / name for name in self.commands}
        return {
            name: path.stat().st_mtime_ns if path.exists() else 0 for name, path in paths.items()
        }

    def restore_times(self) -> None:
        """Give each unchanged input its old time back, so that Ninja does not take it for new."""
        for path, (time, content) in self.inputs.items():
            if checksum(path) != content:
                if Path(path).exists():
                    Path(path).touch()
            elif Path(path).stat().st_mtime_ns > time:
                os.utime(path, ns=(time, time))

    def guard(self, compiled: str) -> None:
        """Stop at the first of the core's objects that compiles again; the rest may take hours."""
        if compiled not in self.commands:
            return
        self.recompiled += 1
        if not any(fnmatch.fnmatchcase(compiled, pattern) for pattern in self.may_recompile):
            fail(
                "core-recompiled",
                f"the bindings stage recompiled the core's {compiled}: "
                f"{self.why_recompiled(compiled)}",
                "set such options for both stages under 'build', allow this object in "
                "'bindings.recompile', or use 'bindings.against: installed'",
            )

    def why_recompiled(self, name: str) -> str:
        before, after = (
            set(self.commands[name].split()),
            set(self.tree.commands().get(name, "").split()),
        )
        if before != after:
            changes = [
                f"{verb} {listed(sorted(words))}"
                for verb, words in (("gained", after - before), ("lost", before - after))
                if words
            ]
            return "its command " + " and ".join(changes)
        if changed := [path for path, known in self.inputs.items() if checksum(path) != known[1]]:
            return f"changed since the core was built: {listed(sorted(changed))}"
        return "a step of the build rewrote one of its inputs"
