"""What every stage that compiles does."""

from __future__ import annotations

import contextlib
import json
import os
import shutil
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from . import parking, scene, shell, toolchain, twins
from .interpreter import Interpreter
from .packages import Packages, Solve
from .protocol import Report, read_settings, write_report
from .shell import expand, fail, folder
from .shims import Shims
from .spare_tools import SpareTools
from .staged_files import StagedFiles, files_under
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
        if scene.is_entered():
            # The user's edits and tools must stay where they are.
            self.driver.source = self.driver.parked_tree = self.driver.spares = ""
            # The shell has a cache server and job slots of its own.
            names = self.driver.environment.keys() & os.environ.keys()
            self.driver.environment = {name: os.environ[name] for name in names}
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
        tools = SpareTools(Path(self.driver.spares)) if self.driver.spares else None
        with shell.output_as_utf8():
            parking.bring(self.driver)
            with scene.recorded_on_failure(lambda: self.tree.folder):
                self.make_package()
        if tools:
            self.leave_tools(tools)

    def leave_tools(self, tools: SpareTools) -> None:
        if tools.set_aside(self.shims.folder):
            tools.leave_link()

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
        self.require_files(files)
        self.guard_files(files)

    def require_files(self, files: list[Path]) -> None:
        if not files:
            fail(
                "empty-package",
                f"the stage installed no file for {self.package}",
                "look above for a tool or library that the configure step did not find, "
                "and check its 'component' and 'files' against what the project installs; "
                "a core that is linked statically into its module has nothing to package",
            )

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

    @contextlib.contextmanager
    def installing(self, package: str) -> Iterator[StagedFiles]:
        """Install beside the prefix. The files that the caller keeps then move into it."""
        destination = self.scratch / "install"
        self.install_into(destination)
        staged = StagedFiles(destination, self.prefix)
        yield staged
        self.packages.guard_ownership(staged.by_final_path, package)
        staged.move_into_prefix()
        shutil.rmtree(destination, ignore_errors=True)

    def install(self, leaving_out: Collection[Path] = ()) -> None:
        with self.installing(self.package) as staged:
            self.report_left_out(*self.choose_from(staged))
            for path in leaving_out:
                staged.by_final_path.pop(path, None)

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
        # Only the Meson that set a tree up can go on in it.
        for environment, records in self.packages.solve.items():
            if "meson" in records and self.tree.is_mesons():
                used[environment]["meson"] = records["meson"]
        return used

    def report_used(self, inputs_by_object: dict[str, list[str]], *, with_python: bool) -> Solve:
        used = self.packages_used(inputs_by_object, with_python=with_python)
        self.report.used = {environment: sorted(names) for environment, names in used.items()}
        return used
