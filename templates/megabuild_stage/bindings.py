"""A stage that compiles after the core."""

from __future__ import annotations

import json
import os
from pathlib import Path

from . import cuts, portable, toolchain
from .handover import InheritedCore
from .interpreter import Interpreter
from .shell import fail
from .stage import Stage
from .staged_files import choose_files


class Bindings(Stage, portable.Noarch):
    """Compiles after the core, in a copy of its tree or against its package.

    That is mostly for one Python, but a plugin may have none.
    """

    def __init__(self, package: str, core: str, source_dir: str = ".") -> None:
        super().__init__(package, core, source_dir)
        self.is_abi3 = False
        # With no core package, the record is in the tree, and with no tree either there is none.
        records = list(filter(Path.exists, (self.scratch / "core.json", self.core_record)))
        self.of_core = json.loads(records[0].read_bytes()) if records else {"used": {}, "cuts": []}

    @property
    def interpreter(self) -> Interpreter:
        return self.python or fail("no-python", "the host environment has no Python")

    def abi3(self) -> None:
        self.is_abi3 = True
        self.interpreter.suffix = ".pyd" if toolchain.targets_windows(os.environ) else ".abi3.so"
        os.environ["EXT_SUFFIX"] = self.interpreter.suffix
        minor = int(self.interpreter.version.split(".")[1])
        os.environ["MEGABUILD_LIMITED_API"] = f"0x03{minor:02X}0000"
        os.environ["SKBUILD_WHEEL_PY_API"] = "cp" + self.interpreter.version.replace(".", "")

    def files_of_core(self) -> set[Path]:
        owners = {("host", name) for name in (self.core, *self.of_core["cuts"])}
        installed = {Path(path) for path, owner in self.packages.owners.items() if owner in owners}
        return installed | cuts.files_set_aside()

    def recompile(self, pattern: str) -> None:
        self.steps.recompile.append(pattern)

    def compile_and_install(self) -> None:
        if not self.is_noarch:
            self.packages.guard_against_drift(self.of_core["used"])
        self.compile_bindings()

    def compile_bindings(self) -> None:
        if self.tree.folder.exists():
            self.continue_in_core_tree()
        else:
            self.prepare_source()
            self.configure()
            self.compile()
        self.guard_objects()
        # With no rule of its own, the package is whatever the core's package does not hold.
        has_rule = self.steps.components or choose_files(self.steps.files)
        self.install(leaving_out=() if has_rule else self.files_of_core())

    def guard_objects(self) -> None:
        inputs = self.tree.inputs_by_object()
        if self.python:
            self.python.guard_headers(inputs)
        if self.is_abi3:
            portable.guard_limited_api(
                {name: read for name, read in inputs.items() if (self.tree.folder / name).exists()}
            )
        self.report_used(inputs, with_python=True)

    def continue_in_core_tree(self) -> None:
        core = InheritedCore(self.tree, self.steps.recompile)
        core.drop_python_objects()
        self.forget_python()
        self.prepare_source()
        self.configure()
        try:
            core.settle_inputs(core.guard)
            self.compile(core.guard)
        finally:
            self.report.recompiles = core.recompiled

    def guard_files(self, files: list[Path]) -> None:
        self.guard_noarch(files, self.package)
        if self.is_abi3:
            portable.guard_stable_names(files)
        if self.python:
            self.python.guard_files(files)
