"""The conda packages in a stage's build and host environments."""

from __future__ import annotations

import contextlib
import hashlib
import json
import os
from collections.abc import Iterable
from pathlib import Path

from .shell import fail, folder, listed

Solve = dict[str, dict[str, dict[str, str]]]
"""Version, build and checksum, by environment and package name."""


def checksum(path: str | Path) -> str:
    return hashlib.sha256(Path(path).read_bytes()).hexdigest() if Path(path).is_file() else ""


def native(path: str) -> str:
    return path.replace("/", os.sep)


class Packages:
    """Which packages are installed, and which of them owns each file."""

    def __init__(self) -> None:
        self.prefixes = {"build": folder("BUILD_PREFIX"), "host": folder("PREFIX")}
        self.solve: Solve = {}
        self.owners: dict[str, tuple[str, str]] = {}
        self.checksums: dict[str, str | None] = {}
        self.python_bound: set[tuple[str, str]] = set()
        for environment, prefix in self.prefixes.items():
            self.solve[environment] = {}
            top = f"{prefix}{os.sep}"
            for path in sorted(prefix.glob("conda-meta/*.json")):
                record = json.loads(path.read_bytes())
                package = (environment, record["name"])
                self.solve[environment][record["name"]] = {
                    key: record.get(key) or "" for key in ("version", "build", "sha256")
                }
                self.owners.update({top + native(name): package for name in record["files"]})
                for file in (
                    record.get("paths_data", {}).get("paths", []) if environment == "host" else ()
                ):
                    installed = top + native(file["_path"])
                    self.checksums[installed] = file.get("sha256_in_prefix") or file.get("sha256")
                names = {record["name"], *(spec.split()[0] for spec in record.get("depends", []))}
                if names & {"python", "python_abi", "libpython"}:
                    self.python_bound.add(package)

    def owner(self, path: str | Path) -> tuple[str, str] | None:
        return self.owners.get(os.path.normpath(path))

    def providing(self, paths: Iterable[str], *, with_python: bool) -> Solve:
        """The part of the solve that owns these files, or what they link to."""
        found = {self.owner(name) for path in paths for name in (path, os.path.realpath(path))}
        if not with_python:
            found -= self.python_bound
        return {
            environment: {
                name: record for name, record in records.items() if (environment, name) in found
            }
            for environment, records in self.solve.items()
        }

    def guard_against_drift(self, used_by_core: Solve) -> None:
        drifted = [
            f"{name} is {now['version']} {now['build']} here, "
            f"and was {then['version']} {then['build']} for the core"
            for environment, records in used_by_core.items()
            for name, then in records.items()
            if (now := self.solve[environment].get(name, then)) != then
        ]
        if drifted:
            fail(
                "dependency-drift",
                f"dependencies drifted between the stages: {listed(drifted)}",
                "give the core and the bindings the same version under 'requirements', "
                "or build with megabuild",
            )

    def host_file_states(self) -> dict[str, tuple[int, int, int]]:
        """What a later call shows to be different if a package's file is written or replaced."""
        states = {}
        for path, (environment, _) in self.owners.items():
            if environment == "host" and not path.endswith(".pyc"):
                with contextlib.suppress(OSError):
                    facts = os.lstat(path)
                    states[path] = (facts.st_ino, facts.st_size, facts.st_mtime_ns)
        return states

    def rewritten_since(self, states: dict[str, tuple[int, int, int]]) -> list[str]:
        """The content decides, since another build can touch a file through the package cache."""
        now = self.host_file_states()
        return [
            path
            for path in states
            if states[path] != now.get(path) and checksum(path) != self.checksums.get(path)
        ]

    def guard_ownership(self, paths: Iterable[str | Path], package: str) -> None:
        prefix = self.prefixes["host"]
        shared = [
            f"{Path(path).relative_to(prefix)} ({owner[1]})"
            for path in paths
            if (owner := self.owner(path))
        ]
        if shared:
            fail(
                "file-in-two-packages",
                f"{package} would own files that another package owns: {listed(sorted(shared))}",
                "narrow this stage's 'component' or 'files', "
                "or keep its commands from writing there",
            )
