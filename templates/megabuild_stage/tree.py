"""A build tree of CMake or Meson, driven through Ninja."""

from __future__ import annotations

import json
import os
import re
import shlex
import subprocess
import textwrap
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path

from .shell import WINDOWS, batches, fail, output, run

COMPILE_LINE = re.compile(r" *\[\d+/\d+\] (?:Building|Compiling) \S+ object (.+)")
TARGET_OF_OBJECT = re.compile(r"([^/\\]+)\.(?:dir|p)[/\\].*\.o(?:bj)?$")
PYTHON_CACHE_ENTRY = re.compile(
    r"^(?://.*\n)*(?!//|CMAKE_PREFIX_PATH:)(?:(?:_?Python|_?PYTHON|PYBIND11_PYTHON|NB_|\w+_DETAILS_Python).*"
    r"|[^:\n]+:\w+=.*(?:site-packages|python3\.?\d).*)\n",
    re.MULTILINE,
)


class Tree:
    """A build folder, and the objects that this stage compiled in it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.compiled: list[str] = []

    def is_mesons(self) -> bool:
        return (self.folder / "meson-private" / "coredata.dat").exists()

    def forget_python(self) -> None:
        """Drop only the cache's entries for Python: other flags would recompile the core."""
        if self.is_mesons():
            return  # Its setup clears its cache of dependencies.
        cache = self.folder / "CMakeCache.txt"
        text = cache.read_text(encoding="utf-8", errors="surrogateescape")
        # A setup.py may configure only once, and then not give its search path again.
        if site := os.environ.get("SP_DIR"):
            earlier = re.escape(os.environ["PREFIX"]) + r"/lib/python[^/]+/site-packages"
            for entry in re.findall(r"^CMAKE_PREFIX_PATH:.*", text, re.MULTILINE):
                text = text.replace(entry, re.sub(earlier, lambda _: site, entry))
        cache.write_text(
            PYTHON_CACHE_ENTRY.sub("", text), encoding="utf-8", errors="surrogateescape"
        )

    def install_prefix(self) -> str:
        """Empty for Meson's tree, as meson-python installs into no folder of its own."""
        if not (self.folder / "CMakeCache.txt").exists():
            return ""
        text = (self.folder / "CMakeCache.txt").read_text(encoding="utf-8", errors="replace")
        entry = re.search(r"^CMAKE_INSTALL_PREFIX:\w+=(.*)", text, re.MULTILINE)
        return entry[1] if entry else ""

    def configure(self, source: Path, defines: dict[str, str]) -> None:
        of_conda = shlex.split(os.environ.get("CMAKE_ARGS", ""), posix=not WINDOWS)
        options = [] if (self.folder / "CMakeCache.txt").exists() else ["-GNinja", *of_conda]
        run(
            "cmake",
            "-S",
            source,
            "-B",
            self.folder,
            *options,
            *(f"-D{k}={v}" for k, v in defines.items()),
        )

    def build(self, targets: list[str], on_compile: Callable[[str], None] | None = None) -> None:
        # -j would turn the jobserver off.
        jobs = (
            []
            if "--jobserver-auth" in os.environ.get("MAKEFLAGS", "")
            else ["-j", os.environ["CPU_COUNT"]]
        )
        self.follow(["ninja", "-C", self.folder, *jobs, "--", *targets], on_compile)

    def build_each(
        self, targets: Iterable[str], on_compile: Callable[[str], None] | None = None
    ) -> None:
        """There may be none of them, or thousands."""
        for batch in batches(targets):
            self.build(batch, on_compile)

    def follow(self, command: list[str | Path], on_compile: Callable[[str], None] | None) -> None:
        """Run Ninja, or a command that does, and note each object that it compiles."""
        print("+", textwrap.shorten(shlex.join(map(str, command)), 2000), flush=True)
        with subprocess.Popen(
            command,
            env={**os.environ, "NINJA_STATUS": "[%f/%t] "},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        ) as ninja:
            try:
                for line in ninja.stdout or ():
                    print(line, end="", flush=True)
                    if compiled := COMPILE_LINE.match(line):
                        self.compiled.append(Path(compiled[1]).as_posix())
                        if on_compile:
                            on_compile(self.compiled[-1])
            except SystemExit:
                ninja.terminate()
                raise
        if ninja.returncode:
            fail("command", f"{Path(command[0]).name} ended with status {ninja.returncode}")

    def log(self) -> tuple[str, dict[str, str]]:
        """The first line of Ninja's log, and the line that holds for each file that it has made."""
        log = self.folder / ".ninja_log"
        text = log.read_text(encoding="utf-8", errors="surrogateescape") if log.exists() else ""
        # The last line may be only half written.
        header, *lines = text.split("\n")[:-1] or [""]
        return header, {line.split("\t")[3]: line for line in lines if line.count("\t") == 4}

    def add_to_log(self, header: str, lines: list[str]) -> None:
        with (self.folder / ".ninja_log").open("ab") as log:
            text = "".join(f"{line}\n" for line in (lines if log.tell() else [header, *lines]))
            log.write(text.encode(errors="surrogateescape"))

    def slowest_objects(self) -> dict[str, float]:
        """The seconds of this stage's 20 longest compiles."""
        seconds, lines = {}, self.log()[1]
        for name in lines.keys() & self.compiled:
            start, end = lines[name].split("\t")[:2]
            seconds[name] = (int(end) - int(start)) / 1000
        return dict(sorted(seconds.items(), key=lambda entry: -entry[1])[:20])

    def install(self, components: list[str], destination: Path) -> None:
        for options in [["--component", component] for component in components] or [[]]:
            run("cmake", "--install", self.folder, *options, DESTDIR=str(destination))

    def tool(self, *arguments: str) -> str:
        """What one of Ninja's tools prints, or nothing if the tree is not Ninja's."""
        if not (self.folder / "build.ninja").exists():
            return ""
        return output("ninja", "-C", self.folder, "-t", *arguments)

    def compile_database(self) -> list[dict[str, str]]:
        """The `command`, the first input `file` and the `output` of each."""
        steps: list[dict[str, str]] = json.loads(self.tool("compdb") or "[]")
        return steps

    def read_deps(self, listing: str, *, only_finished: bool = False) -> dict[str, list[str]]:
        """What `ninja -t deps` printed, with the inputs as absolute paths."""
        inputs: dict[str, list[str]] = {}
        absolute: dict[str, str] = {}
        for entry in listing.split("\n\n"):
            title, *lines = entry.strip("\n").split("\n")
            name, _, state = title.rpartition(": #deps")
            if name and (state.endswith("(VALID)") or not only_finished):
                for line in set(lines).difference(absolute):
                    absolute[line] = os.path.normpath(self.folder / line.strip())
                inputs[Path(name).as_posix()] = list(map(absolute.__getitem__, lines))
        return inputs

    def declared_inputs(self, names: Iterable[str]) -> dict[str, tuple[list[str], list[str]]]:
        """For each of these files, the paths that it is made from, and what must be built first."""
        declared: dict[str, tuple[list[str], list[str]]] = {}
        listing = "".join(self.tool("query", *batch) for batch in batches(names))
        for name, block in re.findall(
            r"^(\S.*):\n  input: .*\n((?:    .*\n)*)", listing, re.MULTILINE
        ):
            inputs, first = declared[Path(name).as_posix()] = [], []
            for line in map(str.strip, block.splitlines()):
                if line.startswith("|| "):
                    first.append(line.removeprefix("|| "))
                else:
                    inputs.append(os.path.normpath(self.folder / line.removeprefix("| ")))
        return declared

    def count_objects_behind(self, targets: Iterable[str]) -> Counter[str]:
        """How many objects each target needs, directly or through other steps."""
        return Counter(
            line.partition("\t")[0]
            for batch in batches(targets)
            for line in self.tool("multi-inputs", *batch).splitlines()
            if line.endswith((".o", ".obj"))
        )

    def inputs_by_object(self) -> dict[str, list[str]]:
        """The source and headers that each object was compiled from, as absolute paths."""
        inputs = self.read_deps(self.tool("deps"))
        # MSVC reports only the headers.
        for step in self.compile_database():
            read = inputs.get(Path(step["output"]).as_posix())
            source = os.path.normpath(self.folder / step["file"])
            if read is not None and source not in read:
                read.insert(0, source)
        return inputs

    def objects(self) -> list[str]:
        """Ninja also keeps the inputs of links."""
        return [name for name in self.inputs_by_object() if name.endswith((".o", ".obj"))]

    def commands(self) -> dict[str, str]:
        return {
            Path(step["output"]).as_posix(): step["command"] for step in self.compile_database()
        }

    def sources_by_target(self) -> dict[str, list[str]]:
        sources: dict[str, list[str]] = {}
        for step in self.compile_database():
            if target := TARGET_OF_OBJECT.search(step["output"]):
                sources.setdefault(target[1], []).append(
                    os.path.normpath(self.folder / step["file"])
                )
        return sources

    def outputs(self) -> dict[str, str]:
        """Ninja's name for each file that a step of the build writes, by absolute path."""
        steps = (line.rpartition(": ") for line in self.tool("targets", "all").splitlines())
        return {
            os.path.normpath(self.folder / name): name for name, _, rule in steps if rule != "phony"
        }

    def named_files(self) -> set[str]:
        """The absolute paths in the build's rules: compilers, libraries and CMake files."""
        names: set[str] = set()
        for path in (*self.folder.glob("build.ninja"), *self.folder.glob("CMakeFiles/rules.ninja")):
            text = path.read_text(encoding="utf-8", errors="surrogateescape").replace("$:", ":")
            names.update(
                word for word in set(re.split(r'[\s",;=]+', text)) if Path(word).is_absolute()
            )
        return names
