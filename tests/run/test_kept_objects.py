"""A core's objects serve the next run, and only where a clean build would make the same ones."""

import ctypes
import json
import os
import subprocess
import sys

import pytest
from folders import write
from projects import ROOT, run, tool

SOURCE = {
    "CMakeLists.txt": """
        cmake_minimum_required(VERSION 3.28)
        project(kept C)
        add_executable(maker maker.c)
        add_custom_command(OUTPUT made.h COMMAND maker > made.h DEPENDS maker)
        # Ninja is told neither what this step reads nor what it writes.
        add_custom_target(hidden COMMAND cp ../hidden.txt ../hidden.h)
        file(READ options.txt options)
        file(WRITE "${CMAKE_BINARY_DIR}/options" "${options}")
        add_library(kept SHARED made.c made.h plain.c "hidden one.c" optional.c options.c)
        add_dependencies(kept hidden)
        target_include_directories(kept PRIVATE first linked $ENV{RECIPE_DIR} second)
        target_include_directories(kept PRIVATE "${CMAKE_BINARY_DIR}")
        set_source_files_properties(options.c PROPERTIES COMPILE_OPTIONS @options)
        set_source_files_properties(plain.c PROPERTIES COMPILE_DEFINITIONS FACTOR=1)
    """,
    "maker.c": '#include <stdio.h>\nint main(void) { puts("#define MADE 1"); }\n',
    "made.c": '#include "made.h"\nint made(void) { return MADE; }\n',
    "plain.c": "#include <plain.h>\nint plain(void) { return PLAIN * FACTOR; }\n",
    "second/plain.h": "#define PLAIN 1\n",
    "hidden one.c": '#include "hidden.h"\nint hidden(void) { return HIDDEN; }\n',
    "hidden.txt": "#define HIDDEN 1\n",
    "hidden.h": "#define HIDDEN 1\n",
    "optional.c": "#if __has_include(<extra.h>)\n#define N 2\n#else\n#define N 1\n#endif\n"
    "int optional(void) { return N; }\n",
    "options.c": "int options(void) { return OPTION; }\n",
    "options.txt": "-DOPTION=1",
}
FUNCTIONS = ("made", "plain", "hidden", "optional", "options")
STAGE = """
import json, sys
from pathlib import Path
from megabuild_stage.reused_objects import Keeping
from megabuild_stage.tree import Tree

tree = Tree(Path.cwd() / "tree")
tree.configure(Path.cwd(), {})
try:
    with Keeping(*sys.argv[1:]).around_ninja(tree, []):
        tree.build([])
finally:
    Path("compiled.json").write_text(json.dumps([Path(name).stem for name in tree.compiled]))
"""


class Core:
    """Runs only the compile of a stage, each time in a fresh source whose files are all old."""

    def __init__(self, folder):
        self.folder, self.work, self.runs = folder, folder / "work", 0
        write(folder, {"outside/README": "", "recipe/README": ""})

    def build(self, changes=None, tools="gcc", status=0):
        run("rm", "-rf", self.work)
        write(self.work, SOURCE | (changes or {}))
        for path in self.work.rglob("*"):
            os.utime(path, (1e9, 1e9))
        (self.work / "linked").symlink_to(self.folder / "outside")
        variables = {
            "PATH": f"{tool('ninja').parent}{os.pathsep}{os.environ['PATH']}",
            "PYTHONPATH": str(ROOT / "templates"),
            "SRC_DIR": str(self.work),
            "PREFIX": str(self.folder / "host"),
            "BUILD_PREFIX": str(self.folder / "build"),
            "RECIPE_DIR": str(self.folder / "recipe"),
            "CPU_COUNT": "1",
        }
        command = [sys.executable, "-B", "-c", STAGE, self.folder / "kept", tools]
        run(*command, cwd=self.work, env=variables, status=status)
        return sorted(json.loads((self.work / "compiled.json").read_text()))

    def changed_answers(self):
        self.runs += 1
        copy = self.folder / f"{self.runs}.so"
        subprocess.run(["cp", self.work / "tree" / "libkept.so", copy], check=True)
        library = ctypes.CDLL(copy)
        return [name for name in FUNCTIONS if library[name]() != 1]


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    core = Core(tmp_path_factory.mktemp("kept"))
    assert len(core.build()) == 6
    (core.folder / "kept").rename(core.folder / "saved")
    return core


@pytest.fixture
def core(first):
    run("rm", "-rf", first.folder / "kept")
    run("cp", "-a", first.folder / "saved", first.folder / "kept")
    return first


def edited(name, old, new):
    assert old in SOURCE[name]
    return {name: SOURCE[name].replace(old, new)}


@pytest.mark.parametrize(
    ("changes", "compiled", "changed"),
    [
        ({"README": "new"}, [], []),
        (edited("second/plain.h", "1", "2"), ["plain.c"], ["plain"]),
        ({"first/plain.h": "#define PLAIN 2\n"}, ["plain.c"], ["plain"]),
        ({"first/extra.h": ""}, ["optional.c"], ["optional"]),
        (edited("CMakeLists.txt", "FACTOR=1", "FACTOR=2"), ["plain.c"], ["plain"]),
        (edited("maker.c", "MADE 1", "MADE 2"), ["made.c", "maker.c"], ["made"]),
        (edited("maker.c", "puts(", "(void)puts("), ["maker.c"], []),
        (edited("hidden.txt", "1", "2"), ["hidden_one.c"], ["hidden"]),
        (edited("options.txt", "1", "2"), ["options.c"], ["options"]),
    ],
    ids=[
        "no input",
        "a header",
        "a header that hides another",
        "a header that is only asked for",
        "a flag",
        "a generator's output",
        "only a generator",
        "an undeclared generator's input",
        "a file of options",
    ],
)
def test_only_what_a_change_reaches_compiles(core, changes, compiled, changed):
    assert core.build(changes) == compiled
    assert core.changed_answers() == changed
    # A bindings stage goes on in this tree, and may compile none of the core.
    assert "Building" not in run(tool("ninja"), "-C", core.work / "tree", "-n").stdout


@pytest.mark.parametrize("place", ["outside", "recipe"])
def test_a_new_header_behind_a_link_or_in_the_recipe_hides_an_old_one(core, place):
    header = core.folder / place / "plain.h"
    header.write_text("#define PLAIN 2\n")
    try:
        core.build()
    finally:
        header.unlink()
    assert core.changed_answers() == ["plain"]


def test_objects_serve_after_a_failure_and_for_more_than_one_run(core):
    core.build({"first/extra.h": "", "plain.c": "broken"}, status=1)
    assert set(core.build()) == {"optional.c", "plain.c"}
    assert core.build() == []
    assert core.changed_answers() == []


def test_other_compilers_start_clean(core):
    assert len(core.build(tools="newer gcc")) == 6


@pytest.mark.parametrize("name", ["plain.c.o", "record.json", ".ninja_deps"])
def test_damage_costs_only_compiles(core, name):
    path = next((core.folder / "kept").rglob(name))
    times = path.stat()
    os.truncate(path, 40)
    os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))
    assert "plain.c" in core.build()
    assert core.changed_answers() == []
