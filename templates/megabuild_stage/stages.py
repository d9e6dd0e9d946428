"""The core stage and the bindings stage."""

from __future__ import annotations

import json
import os
import shutil
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from . import cuts, parking, portable, scene, shell, toolchain, twins
from .handover import InheritedCore, record_core
from .interpreter import Interpreter
from .packages import Packages, Solve
from .protocol import Report, read_settings, write_report
from .reused_objects import Keeping, digest, reused_in
from .shell import expand, fail, folder, listed
from .shims import Shims
from .staged_files import StagedFiles, choose_files, files_under
from .tree import Tree


@dataclass
class Steps:
    """The lists that recipe.yaml gives a stage, in the order of its calls."""

    patches: list[str] = field(default_factory=list)
    before: list[str] = field(default_factory=list)
    after: list[str] = field(default_factory=list)
    targets: list[str] = field(default_factory=list)
    components: list[str] = field(default_factory=list)
    files: list[str] = field(default_factory=list)
    recompile: list[str] = field(default_factory=list)


class Stage:
    """Collects what recipe.yaml says about a stage, then runs it.

    It builds with CMake. Another build system overrides `configure`, `compile`, `install_into`
    and `forget_python`, and keeps the rest: the choice of files, the guards and the report.
    """

    def __init__(self, package: str, core: str, source_dir: str) -> None:
        self.package = package
        self.core = core
        self.prefix = folder("PREFIX")
        self.library_prefix = Path(os.environ.get("LIBRARY_PREFIX", self.prefix))
        self.source = folder("SRC_DIR") / source_dir
        self.scratch = folder("SRC_DIR") / "_megabuild"
        self.scratch.mkdir(exist_ok=True)
        self.tree = Tree(self.scratch / "tree")
        self.core_record = self.prefix / "share" / "megabuild" / f"{core}.json"
        self.packages = Packages()
        host_python = self.packages.solve["host"].get("python")
        self.python = Interpreter(host_python["version"]) if host_python else None
        self.defines: dict[str, str] = {}
        self.steps = Steps()
        self.report = Report()
        self.driver = read_settings()
        os.environ.update(self.driver.environment)
        shell.normalise_prefix_maps(core)
        shell.hide_other_environments()
        toolchain.let_cmake_search_source(os.environ)
        if toolchain.uses_msvc(os.environ):
            toolchain.embed_debug_information(os.environ)
        for variable in ("PY_VER", "STDLIB_DIR", "SP_DIR"):
            os.environ.pop(variable, None)
        if self.python:
            self.python.export()
        nvcc = self.packages.solve["build"].get("cuda-nvcc-tools", {})
        self.caches_cuda = toolchain.sccache_suits_nvcc(os.environ, nvcc.get("version", ""))
        self.shims = Shims(self.driver, caches_cuda=self.caches_cuda)
        if "rust" in self.packages.solve["build"]:
            os.environ.update(self.shims.for_rust())

    def gpu(self, kind: str, architectures: str = "") -> None:
        toolchain.choose_gpu(os.environ, kind, architectures)

    def preset(self, name: str) -> None:
        toolchain.apply_preset(os.environ, name)

    def drop_flags(self, glob: str) -> None:
        toolchain.drop_flags(os.environ, glob)

    def env(self, name: str, value: str) -> None:
        os.environ[name] = expand(value)

    def define(self, name: str, value: str) -> None:
        self.defines[name] = value

    def patch(self, path: str) -> None:
        self.steps.patches.append(path)

    def before(self, command: str) -> None:
        self.steps.before.append(command)

    def after(self, command: str) -> None:
        self.steps.after.append(command)

    def target(self, name: str) -> None:
        self.steps.targets.append(name)

    def component(self, name: str) -> None:
        self.steps.components.append(name)

    def files(self, glob: str) -> None:
        self.steps.files.append(glob)

    def run(self) -> None:
        with shell.output_as_utf8(), scene.recorded_on_failure(lambda: self.tree.folder):
            self.make_package()

    def make_package(self) -> None:
        states, present = self.packages.host_file_states(), set(files_under(self.prefix))
        try:
            self.compile_and_install()
        finally:
            if self.driver.report:
                self.report.compiles = self.shims.total(len(self.tree.compiled))
                self.report.slowest_files = self.tree.slowest_objects()
                write_report(self.report, Path(self.driver.report))
        for command in self.steps.after:
            shell.run_user_command(command)
        self.packages.guard_ownership(self.packages.rewritten_since(states), self.package)
        files = [
            path
            for path in files_under(self.prefix)
            if path not in present and path != self.core_record
        ]
        scene.stop_if_asked()
        self.check_package(files)

    def check_package(self, files: list[Path]) -> None:
        if not files:
            fail(
                "empty-package",
                f"the stage installed no file for {self.package}",
                "check its 'component' and 'files' against what the project installs; "
                "a core that is linked statically into its module has nothing to package",
            )
        self.guard_files(files)

    def compile_and_install(self) -> None:
        raise NotImplementedError

    def guard_files(self, files: list[Path]) -> None:
        raise NotImplementedError

    def prepare_source(self) -> None:
        for patch in self.steps.patches:
            shell.run(
                "patch",
                "--batch",
                "--forward",
                "-p1",
                "-d",
                folder("SRC_DIR"),
                "-i",
                folder("RECIPE_DIR") / patch,
            )
        for command in self.steps.before:
            shell.run_user_command(command)

    def cmake_defines(self) -> dict[str, str]:
        defines = toolchain.cmake_defines(os.environ) | (
            self.python.cmake_defines() if self.python else {}
        )
        if launcher := self.driver.launcher:
            languages = ("C", "CXX", "CUDA", "HIP") if self.caches_cuda else ("C", "CXX", "HIP")
            defines.update(
                {f"CMAKE_{language}_COMPILER_LAUNCHER": launcher for language in languages}
            )
        if "MEGABUILD_LINKS" in os.environ:
            defines["CMAKE_PROJECT_TOP_LEVEL_INCLUDES"] = (
                Path(__file__).with_name("links.cmake").as_posix()
            )
        return defines | {
            name: expand(value, for_cmake=True) for name, value in self.defines.items()
        }

    def configure(self) -> None:
        """Make `self.tree.folder` ready to compile. It may be a copy of the core's tree."""
        defaults = {
            "CMAKE_BUILD_TYPE": "Release",
            "CMAKE_INSTALL_PREFIX": self.library_prefix.as_posix(),
            "CMAKE_INSTALL_LIBDIR": "lib",
            "CMAKE_PREFIX_PATH": self.library_prefix.as_posix(),
            "CMAKE_POSITION_INDEPENDENT_CODE": "ON",
            "BUILD_SHARED_LIBS": "ON",
        }
        self.tree.configure(
            self.source, ({} if self.tree.folder.exists() else defaults) | self.cmake_defines()
        )
        for target, sources in self.tree.sources_by_target().items():
            twins.guard_link(target, sources)

    def compile(self, on_compile: Callable[[str], None] | None = None) -> None:
        """`on_compile` is told each object that is compiled."""
        self.tree.build(self.steps.targets, on_compile)

    def install_into(self, destination: Path) -> None:
        """Install as with DESTDIR: each file goes to its full path below `destination`."""
        self.tree.install(self.steps.components, destination)

    def forget_python(self) -> None:
        """Make a copy of the core's tree look for its Python again."""
        self.tree.forget_python()

    def install(self, leaving_out: Collection[Path] = ()) -> None:
        destination = self.scratch / "install"
        self.install_into(destination)
        staged = StagedFiles(destination, self.prefix)
        self.report_left_out(*self.choose_from(staged))
        for path in leaving_out:
            staged.by_final_path.pop(path, None)
        self.packages.guard_ownership(staged.by_final_path, self.package)
        staged.move_into_prefix()
        shutil.rmtree(destination, ignore_errors=True)

    def files_of_core(self) -> set[Path]:
        """Those of the core's package, and of the packages that were cut from it."""
        return set()

    def choose_from(self, staged: StagedFiles) -> tuple[set[Path], set[Path]]:
        return staged.keep_matching([expand(glob) for glob in self.steps.files])

    def report_left_out(self, unclaimed: set[Path], unwanted: Iterable[Path] = ()) -> None:
        """`unclaimed` are installed files that no glob names, and `unwanted` those that a ! does.

        The unwanted ones are noted beside the tree, where a later stage installs them again.
        """
        note = self.scratch / "unwanted.json"
        known = [*map(str, unwanted), *(json.loads(note.read_bytes()) if note.exists() else ())]
        note.write_text(json.dumps(known), encoding="utf-8")
        self.report.left_out = sorted(
            path.relative_to(self.prefix).as_posix()
            for path in unclaimed - set(map(Path, known))
            if not self.packages.owner(path)
        )

    def packages_used(self, inputs_by_object: dict[str, list[str]], *, with_python: bool) -> Solve:
        paths = self.tree.named_files().union(*inputs_by_object.values())
        used = self.packages.providing(paths, with_python=with_python)
        self.report.used = {environment: sorted(names) for environment, names in used.items()}
        return used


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
            parking.park(self.tree.folder, Path(self.driver.parked_tree))
        print("Leaving the tree to the engine", flush=True)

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
        used = self.packages_used(inputs, with_python=False)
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
        destination = self.scratch / "install"
        for package, claim in self.claims.items():
            if claim.components:
                self.steps.components = claim.components
                self.install_into(destination)
                staged = StagedFiles(destination, self.prefix)
                staged.keep_matching([expand(glob) for glob in claim.globs])
                claim.of_components = set(staged.by_final_path)
                self.packages.guard_ownership(claim.of_components, package)
                staged.move_into_prefix()
                shutil.rmtree(destination, ignore_errors=True)

    def check_package(self, files: list[Path]) -> None:
        if self.is_packaged:
            self.guard_files(files)
            own = cuts.set_aside(self.claims, files, self.driver.places)
            super().check_package(own)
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


class Bindings(Stage):
    """Compiles after the core, in a copy of its tree or against its package.

    That is mostly for one Python, but a plugin may have none.
    """

    def __init__(self, package: str, core: str, source_dir: str = ".") -> None:
        super().__init__(package, core, source_dir)
        self.is_abi3 = self.is_noarch = self.is_for_windows_and_unix = False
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

    def noarch(self, *, for_windows_and_unix: bool = False) -> None:
        self.is_noarch, self.is_for_windows_and_unix = True, for_windows_and_unix

    def files_of_core(self) -> set[Path]:
        owners = {("host", name) for name in (self.core, *self.of_core["cuts"])}
        installed = {Path(path) for path, owner in self.packages.owners.items() if owner in owners}
        return installed | cuts.files_set_aside()

    def recompile(self, pattern: str) -> None:
        self.steps.recompile.append(pattern)

    def compile_and_install(self) -> None:
        if not self.is_noarch:
            self.packages.guard_against_drift(self.of_core["used"])
        if self.driver.parked_tree:
            parking.fetch(Path(self.driver.parked_tree))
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
        self.packages_used(inputs, with_python=True)

    def continue_in_core_tree(self) -> None:
        core = InheritedCore(self.tree, self.steps.recompile)
        core.drop_python_objects()
        self.forget_python()
        self.prepare_source()
        self.configure()
        try:
            core.generate_inputs()
            core.restore_times()
            self.compile(core.guard)
        finally:
            self.report.recompiles = core.recompiled

    def guard_files(self, files: list[Path]) -> None:
        if self.is_noarch:
            portable.guard_no_binaries(files, self.package)
        if self.is_for_windows_and_unix:
            portable.guard_no_windows_paths(files, self.package)
        if self.is_abi3:
            portable.guard_stable_names(files)
        if self.python:
            self.python.guard_files(files)
