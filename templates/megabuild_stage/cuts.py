"""The packages that are cut from what the core's stage installed.

That stage moves their files from the prefix into one archive each, beside the source. The engine
keeps those with the tree, and each package's own stage only unpacks one.
"""

from __future__ import annotations

import json
import tarfile
from dataclasses import dataclass, field
from pathlib import Path

from .packages import Packages
from .portable import Noarch
from .shell import expand, fail, folder, listed
from .staged_files import matching_paths


def archives() -> Path:
    return folder("SRC_DIR") / "_megabuild" / "cuts"


@dataclass
class Claim:
    """The files that one package takes: those of its components, narrowed by its globs."""

    components: list[str] = field(default_factory=list)
    globs: list[str] = field(default_factory=list)
    of_components: set[Path] = field(default_factory=set)

    def component(self, name: str) -> None:
        self.components.append(name)

    def files(self, glob: str) -> None:
        self.globs.append(glob)

    def among(self, paths: set[Path]) -> set[Path]:
        if not self.components and all(glob.startswith("!") for glob in self.globs):
            return set()
        candidates = paths & self.of_components if self.components else paths
        return matching_paths(candidates, folder("PREFIX"), [expand(glob) for glob in self.globs])


def set_aside(claims: dict[str, Claim], files: list[Path], places: dict[str, str]) -> list[Path]:
    """Returns the files that stay with the core. `places` are the packages' lines in the spec."""
    prefix = folder("PREFIX")

    def named(package: str) -> str:
        return f"{package} ({places[package]})" if package in places else package

    taken: dict[str, set[Path]] = {}
    for package, claim in claims.items():
        own = claim.among(set(files))
        if not own:
            fail(
                "empty-package",
                f"{named(package)} takes none of the files that the core's stage installed",
                "its 'files' choose among those of 'core.component'; for another, use 'component'",
            )
        for other, its in taken.items():
            if shared := sorted(path.relative_to(prefix).as_posix() for path in own & its):
                fail(
                    "file-in-two-packages",
                    f"{named(other)} and {named(package)} both claim {listed(shared)}",
                    "narrow one, or leave the other's files out with a '!' glob",
                )
        taken[package] = own
    for package, own in taken.items():
        archives().mkdir(exist_ok=True)
        with tarfile.open(archives() / f"{package}.tar", "w") as archive:
            for path in sorted(own):
                archive.add(path, path.relative_to(prefix).as_posix())
                path.unlink()
    return sorted(set(files).difference(*taken.values()))


def note_files_of_core(files: list[Path]) -> None:
    names = [path.relative_to(folder("PREFIX")).as_posix() for path in files]
    (archives() / "core.json").write_text(json.dumps(names), encoding="utf-8")


def remove_files_of_core() -> None:
    """The engine restores them with the tree, and packs those that no host package owns."""
    packages = Packages()
    for name in json.loads((archives() / "core.json").read_bytes()):
        if not packages.owner(path := folder("PREFIX") / name):
            path.unlink(missing_ok=True)


def files_set_aside() -> set[Path]:
    """In a copy of the core's tree: where the cut packages install their files."""
    paths: set[Path] = set()
    for path in archives().glob("*.tar"):
        with tarfile.open(path) as archive:
            paths.update(folder("PREFIX") / name for name in archive.getnames())
    return paths


class Cut(Noarch):
    """The stage of such a package."""

    def __init__(self, package: str) -> None:
        self.package = package

    def run(self) -> None:
        if not (path := archives() / f"{self.package}.tar").exists():
            fail(
                "empty-package",
                f"the core's stage set no files aside for {self.package}",
                "give it 'files' or a 'component' under every condition that builds it",
            )
        remove_files_of_core()
        with tarfile.open(path) as archive:
            archive.extractall(folder("PREFIX"), filter="fully_trusted")
            files = [folder("PREFIX") / name for name in archive.getnames()]
        self.guard_noarch(files, self.package)
