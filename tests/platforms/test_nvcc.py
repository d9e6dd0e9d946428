"""Which releases of nvcc a stage puts behind sccache."""

import json
import os
import sys

import pytest
from folders import write
from projects import ROOT, run

STAGE = """
import subprocess
from megabuild_stage import core, meson
stage = core.Core("tiny")
stage.driver.launcher = "echo"
print(*(name for name in stage.cmake_defines() if "LAUNCHER" in name))
print(meson.machine_file(stage).read_text(), flush=True)
stage.shims.for_compilers()
for name in ("nvcc", "c++"):
    subprocess.run([stage.shims.folder / name, "-c", "a"], check=True)
"""


@pytest.mark.parametrize(
    ("version", "is_cached"), [("12.9.86", True), ("13.2.51", True), ("13.3.33", False)]
)
def test_sccache_gets_only_the_releases_whose_commands_it_can_read(tmp_path, version, is_cached):
    record = json.dumps({"name": "cuda-nvcc-tools", "version": version, "files": []})
    programs = dict.fromkeys(("bin/nvcc", "bin/c++"), "#!/bin/sh\necho direct\n")
    write(tmp_path, {"conda-meta/nvcc.json": record, **programs})
    for name in programs:
        (tmp_path / name).chmod(0o755)
    variables = dict.fromkeys(("BUILD_PREFIX", "SRC_DIR"), str(tmp_path))
    variables |= dict.fromkeys(("build_platform", "target_platform"), "linux-64")
    variables |= {"PREFIX": str(tmp_path / "host"), "PYTHONPATH": str(ROOT / "templates")}
    variables |= {"PATH": f"{tmp_path}/bin:{os.environ['PATH']}", "CXX": "c++"}
    printed = run(sys.executable, "-B", "-c", STAGE, env=variables).stdout
    assert "CMAKE_CXX_COMPILER_LAUNCHER" in printed and "cpp = ['sccache', 'c++']" in printed
    assert ("CMAKE_CUDA_COMPILER_LAUNCHER" in printed) == is_cached
    assert ("cuda = ['sccache'," in printed) == is_cached
    assert printed.splitlines()[-2:] == [
        f"{tmp_path}/bin/nvcc -c a" if is_cached else "direct",
        f"{tmp_path}/bin/c++ -c a",
    ]
