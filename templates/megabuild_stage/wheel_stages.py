"""The stages of a project that builds as a wheel."""

from __future__ import annotations

import json
import os
import shutil
import zipfile
from collections.abc import Callable
from pathlib import Path

from . import meson, shell, toolchain
from .bindings import Bindings
from .core import Core
from .handover import InheritedCore
from .interpreter import TAGGED_MODULE
from .reused_objects import Keeping, reused_in
from .shell import expand, fail, folder, listed
from .stage import Stage
from .staged_files import files_under, matching
from .tree import Tree
from .wheel_backend import PACKED, hand_over_defines, ninja_trees, pip, wheel_command
from .wheel_layout import InstalledWheel, Layout, Split
from .wheel_ninja import ninja_that_spares_the_core


def build_wheel(stage: Stage, on_compile: Callable[[str], None] | None = None) -> Path:
    destination = stage.scratch / "wheel"
    destination.mkdir(parents=True, exist_ok=True)
    defaults = {
        "CMAKE_PREFIX_PATH": stage.library_prefix.as_posix(),
        "CMAKE_POSITION_INDEPENDENT_CODE": "ON",
    }
    hand_over_defines(stage.scratch, defaults, stage.cmake_defines())
    if stage.driver.launcher:
        os.environ["MEGABUILD_SHIMS"] = json.dumps(stage.shims.for_compilers())
    settings = meson.backend_settings(stage)
    print("Building the wheel", flush=True)
    stage.tree.follow(wheel_command(stage.source, stage.scratch, destination, settings), on_compile)
    return next(destination.glob("*.whl"))


class WheelCore(Core):
    """Builds the wheel with one Python, and keeps the files that serve every Python."""

    def compile_core(self) -> None:
        self.prepare_source()
        before = set(files_under(folder("SRC_DIR")))
        with ninja_that_spares_the_core(self.keeping):
            wheel = build_wheel(self)
        trees = [
            path for path in ninja_trees(folder("SRC_DIR")) if path / "build.ninja" not in before
        ]
        if not trees and not self.is_packaged:
            wheel.unlink()
            self.start_over(before)
            return
        self.adopt_tree(trees)
        with zipfile.ZipFile(wheel) as archive:
            layout = Layout(toolchain.targets_windows(os.environ))
            globs = [expand(glob) for glob in self.steps.files] if self.is_packaged else ["!**"]
            split = Split(archive, globs, layout)
            if split.placeless:
                fail(
                    "outside-prefix",
                    f"these files of the wheel have no usual place in a prefix: "
                    f"{listed(split.placeless)}",
                    "narrow 'core.files' to libraries, "
                    "and to folders named bin, include, lib and share",
                )
            if clashes := split.clashes():
                fail(
                    "same-place",
                    f"files of the wheel would replace each other in the prefix: {listed(clashes)}",
                    "leave one of each pair in the wheel, with a ! in 'core.files'",
                )
            rest = split.outside_site_packages(self.prefix)
            unclaimed = matching(rest, [glob for glob in globs if glob.startswith("!")])
            self.report_left_out({rest[name] for name in unclaimed})
            self.packages.guard_ownership(
                (self.library_prefix / name for name in split.core.values()), self.package
            )
            split.extract_core(self.library_prefix, self.tree.install_prefix())
        wheel.unlink()
        # A backend packs all that it finds, so these files would get into the next wheel.
        if not self.tree.folder.is_relative_to(self.source / PACKED):
            shutil.rmtree(self.source / PACKED, ignore_errors=True)
        for path in files_under(folder("SRC_DIR")):
            if TAGGED_MODULE.search(path.name) and path not in before:
                path.unlink()
        handed_on = {
            "tree": str(self.tree.folder),
            "core": split.core,
            "python_libraries": split.python_libraries,
        }
        (self.scratch / "wheel.json").write_text(json.dumps(handed_on), encoding="utf-8")

    def start_over(self, before: set[Path]) -> None:
        """With no tree to go on in, each Python builds from the source, through sccache."""
        for path in set(files_under(folder("SRC_DIR"))) - before:
            if not path.is_relative_to(self.scratch):
                path.unlink()
        self.tree.folder.mkdir(exist_ok=True)

    def adopt_tree(self, trees: list[Path]) -> None:
        """Keep the largest as the core's. The others would be stale for another Python, and go."""
        if not trees:
            fail(
                "no-tree",
                "the wheel's build left no tree of CMake or Meson for Ninja, "
                "so the core could not be compiled only once",
                "build the core with 'build.system: cmake', "
                "and set 'bindings.system: wheel' and 'against: installed'",
            )
        objects = {path: Tree(path).objects() for path in trees}
        self.tree.folder = max(trees, key=lambda path: len(objects[path]))
        self.tree.compiled = sorted(set(objects[self.tree.folder]) - set(reused_in(self.tree)))
        for path in set(trees) - {self.tree.folder}:
            shutil.rmtree(path)


class WheelBindings(Bindings):
    """Builds the wheel for one Python, and leaves out what the core holds."""

    def compile_bindings(self) -> None:
        record = self.scratch / "wheel.json"
        handed_on = json.loads(record.read_bytes()) if record.exists() else {}
        self.prepare_source()
        if handed_on:
            wheel = self.build_in_core_tree(Path(handed_on["tree"]))
        else:
            wheel = build_wheel(self)
            self.tree.folder = next(iter(ninja_trees(folder("SRC_DIR"))), self.tree.folder)
        self.guard_objects()
        shell.run(
            *pip("install", "--no-deps", "--no-index", "--no-compile", "--ignore-installed", wheel)
        )
        with zipfile.ZipFile(wheel) as archive:
            information = next(
                name for name in archive.namelist() if name.endswith(".dist-info/WHEEL")
            ).split("/")[0]
        installed = InstalledWheel(
            Path(self.interpreter.site_packages), information, self.library_prefix
        )
        # Windows packages can hold no links. Its Python finds the DLLs in Library/bin by itself.
        link_back = not toolchain.targets_windows(os.environ)
        installed.give_up(
            handed_on.get("core", {}), handed_on.get("python_libraries", {}), link_back
        )
        if self.is_abi3:
            installed.tag_as_abi3()
        installed.write_record(self.prefix)

    def build_in_core_tree(self, tree: Path) -> Path:
        self.tree.folder = tree
        core = InheritedCore(self.tree, self.steps.recompile)
        core.drop_python_objects()
        self.forget_python()
        # scikit-build-core would see by this file that the Python changed, and clear the cache.
        (tree / ".skbuild-info.json").unlink(missing_ok=True)
        core.restore_times()
        times = core.object_times()
        try:
            with ninja_that_spares_the_core(Keeping(place="", tools="")):
                wheel = build_wheel(self, core.guard)
            # A backend may hide Ninja's lines.
            for name, time in core.object_times().items():
                if time != times[name] and name not in self.tree.compiled:
                    core.guard(name)
            return wheel
        finally:
            self.report.recompiles = core.recompiled
