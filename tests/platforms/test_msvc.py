"""What MSVC does differently, as far as Linux can show it."""

import os
import re
import sys

from folders import write
from projects import PROGRAM, ROOT, run, tool

NINJA_FILE = """
rule cl
  command = cp $in $out && echo "Note: including file: a.h"
  deps = msvc
  description = Building CXX object $out
build a.obj: cl a.cpp
"""
# A generator writes a source again with the same text, between the core's stage and the bindings'.
STAGES = """
from pathlib import Path
from types import SimpleNamespace
from megabuild_stage.handover import InheritedCore, record_core
from megabuild_stage.tree import Tree
tree = Tree(Path.cwd())
tree.build([])
packages = SimpleNamespace(owner=str, python_bound=())
record_core(tree, set(tree.compiled), tree.inputs_by_object(), packages)
Path("a.cpp").write_text("int a;")
core = InheritedCore(tree, [])
core.restore_times()
tree.build([], core.guard)
print(*(Path(path).name for path in sorted(core.inputs)))
"""


def test_a_source_counts_among_the_inputs_though_ninja_notes_only_headers(tmp_path):
    write(tmp_path, {"build.ninja": NINJA_FILE, "a.cpp": "int a;", "a.h": ""})
    variables = {"PATH": f"{tool('')}:{os.environ['PATH']}", "CPU_COUNT": "1"}
    variables["PYTHONPATH"] = str(ROOT / "templates")
    printed = run(sys.executable, "-B", "-c", STAGES, cwd=tmp_path, env=variables).stdout
    assert printed.endswith("no work to do.\na.cpp a.h\n")


def test_no_embedded_literal_is_longer_than_msvc_takes():
    source = PROGRAM.with_name("embedded_files.cpp").read_text()
    assert 0 < max(literal.count("\\x") for literal in re.findall(r'"[^"]*"', source)) <= 16380
    assert max(map(int, re.findall(r'", (\d+)}},', source))) <= 65535
