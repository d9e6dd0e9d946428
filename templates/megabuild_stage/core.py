"""The stage that compiles the core."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from pathlib import Path

from . import cuts, parking
from .handover import record_core
from .reused_objects import Keeping, digest, reused_in
from .shell import expand, fail, folder, listed
from .spare_tools import SpareTools
from .stage import Stage
from .staged_files import StagedFiles


class Core(Stage):
    """Compiles what serves every Python, and notes what it was compiled from."""

    def __init__(self, package: str, source_dir: str = ".") -> None:
        super().__init__(package, package, source_dir)
        # Only rattler-build 0.63.0 sets these here, and the core must not depend on the engine.
        for variable in ("PKG_HASH", "PKG_BUILD_STRING"):
            os.environ.pop(variable, None)
        self.claims: dict[str, cuts.Claim] = {}
        self.is_packaged = True
        self.keeping = Keeping(self.driver.kept_objects, digest(self.packages.solve["build"]))

    def cut(self, package: str) -> cuts.Claim:
        return self.claims.setdefault(package, cuts.Claim())

    def keep_tree_only(self) -> None:
        """There is no core package. Each later stage installs all from its copy of the tree."""
        self.is_packaged = False
        self.core_record = self.scratch / "core.json"

    def make_package(self) -> None:
        super().make_package()
        if self.driver.parked_tree:
            parking.park(self.driver)
        print("Leaving the tree to the engine", flush=True)

    def leave_tools(self, tools: SpareTools) -> None:
        # The core's package has no build environment, so the engine would empty this one next.
        tools.set_aside(self.shims.folder)

    def compile_and_install(self) -> None:
        if self.driver.tree_is_built:
            fail(
                "core-recompiled",
                "the engine did not restore the core's tree, and began to compile the core again",
            )
        # The engine would apply the source's ignore rules to the built tree when it stores it.
        (folder("SRC_DIR") / ".condapackageignore").unlink(missing_ok=True)
        self.report.python_bound = sorted(
            name for kind, name in self.packages.python_bound if kind == "host"
        )
        self.compile_core()
        inputs = self.tree.inputs_by_object()
        reused = reused_in(self.tree)
        self.report.reused = len(reused)
        self.keeping.drop_all_but(self.tree)
        record_core(self.tree, {*self.tree.compiled, *reused}, inputs, self.packages)
        self.core_record.parent.mkdir(parents=True, exist_ok=True)
        used = self.report_used(inputs, with_python=False)
        record = {"format_version": 1, "used": used, "cuts": list(self.claims)}
        self.core_record.write_text(json.dumps(record, indent=1), encoding="utf-8")

    def report_left_out(self, unclaimed: set[Path], unwanted: Iterable[Path] = ()) -> None:
        """What is in site-packages is left for the bindings, which install it for each Python."""
        super().report_left_out({path for path in unclaimed if not self.is_python(path)}, unwanted)

    def is_python(self, path: Path) -> bool:
        return "site-packages" in path.relative_to(self.prefix).parts

    def compile_core(self) -> None:
        self.prepare_source()
        self.configure()
        with self.keeping.around_ninja(self.tree, self.steps.targets):
            self.compile()
        if self.is_packaged:
            self.install()
            self.install_claimed_components()

    def choose_from(self, staged: StagedFiles) -> tuple[set[Path], set[Path]]:
        """What a cut package names is installed too, whatever the core's own globs say."""
        everything = dict(staged.by_final_path)
        unclaimed, unwanted = super().choose_from(staged)
        claimed = set().union(*(claim.among(set(everything)) for claim in self.claims.values()))
        staged.by_final_path.update({path: everything[path] for path in claimed})
        return unclaimed - claimed, unwanted - claimed

    def install_claimed_components(self) -> None:
        for package, claim in self.claims.items():
            if claim.components:
                self.steps.components = claim.components
                with self.installing(package) as staged:
                    staged.keep_matching([expand(glob) for glob in claim.globs])
                    claim.of_components = set(staged.by_final_path)

    def check_package(self, files: list[Path]) -> None:
        if self.is_packaged:
            self.guard_files(files)
            own = cuts.set_aside(self.claims, files, self.driver.places)
            self.require_files(own)
            if self.claims:
                cuts.note_files_of_core([*own, self.core_record])

    def guard_files(self, files: list[Path]) -> None:
        if of_python := [
            str(path.relative_to(self.prefix)) for path in files if self.is_python(path)
        ]:
            fail(
                "python-in-core",
                f"{self.package} must serve every Python, but would hold {listed(of_python)}",
                "turn the bindings off in 'core.defines', "
                "or narrow 'core.component' or 'core.files'",
            )
