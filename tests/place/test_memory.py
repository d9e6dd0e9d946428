"""Builds whose compilers and linkers really take memory."""

import itertools
import json
import os
import signal
import subprocess
from pathlib import Path

import pytest
from folders import write
from projects import PROGRAM, Project, run, tool, wait_until

CMAKE = """
cmake_minimum_required(VERSION 3.28)
project(hungry C)
set_property(GLOBAL PROPERTY JOB_POOLS its_own=1)
list(PREPEND CMAKE_C_COMPILER_LAUNCHER {hog} {journal} compile {compile_mb} {seconds})
list(APPEND CMAKE_C_LINKER_LAUNCHER {hog} {journal} link {link_mb} {seconds})
file(WRITE {journal}.temp
     "$ENV{{TMP}} $ENV{{TEMP}} $ENV{{TMPDIR}} $ENV{{CONDA_BLD_PATH}} $ENV{{SCCACHE_DIR}}")
foreach(library RANGE 1 {libraries})
  add_library(hungry${{library}} a.c b.c c.c)
  install(TARGETS hungry${{library}})
endforeach()
"""


class Hungry(Project):
    def __init__(self, folder, resources, **sizes):
        super().__init__(folder)
        self.journal, hog = folder / "journal", folder / "hog"
        run(tool("cc"), "-o", hog, Path(__file__).with_name("hog.c"))
        spec = {"schema_version": 1, "name": "hungry", "version": "1", "source": {"path": "source"}}
        spec |= {
            "build": {"languages": ["c"]},
            "core": {"tests": [{"script": "exit 0"}]},
            "resources": resources,
        }
        files = {f"source/{name}.c": f"int {name}(void) {{ return 1; }}\n" for name in "abc"}
        files["source/CMakeLists.txt"] = CMAKE.format(hog=hog, journal=self.journal, **sizes)
        write(self.feedstock, {**files, "megabuild.yaml": json.dumps(spec)})

    def events(self):
        lines = self.journal.read_text().splitlines() if self.journal.exists() else []
        return sorted(
            (float(time), kind, int(change), int(id))
            for time, kind, change, id in map(str.split, lines)
        )

    def running(self, **weights):
        """The weight of the steps that ran, after each start and end."""
        return list(
            itertools.accumulate(
                weights.get(kind, 0) * change for _, kind, change, _ in self.events()
            )
        )


def test_the_peak_stays_within_the_memory_and_every_slot_is_used(tmp_path):
    """Four compiles fit, or one link with two of them, but no two links and no link with three."""
    resources = {"compile_memory": "150MB", "link_memory": "400MB"}
    project = Hungry(tmp_path, resources, compile_mb=130, link_mb=380, seconds=2, libraries=4)
    report = project.build("--memory=1050MB", "--jobs=4")
    assert max(project.running(compile=1)) == 4
    assert max(project.running(link=1)) == 1
    assert max(project.running(compile=150, link=400)) <= 750
    assert 600e6 < report["core"]["peak_memory_bytes"] <= 1050e6
    assert "memory is short" not in report.messages

    temp, root = tmp_path / "b/tmp/mb-hungry/s/compile", tmp_path / "b"
    assert (
        tmp_path / "journal.temp"
    ).read_text() == f"{temp} {temp} {temp} {root} {tmp_path / 'cache/objects'}"
    later = json.loads(run(PROGRAM, "place", project.feedstock, "--json").stdout)
    assert later["need_from"] == "the last run"
    assert later["parts"]["build_root"]["need_bytes"] > report["core"]["peak_disk_bytes"]


@pytest.mark.slow
def test_all_cores_are_used_when_there_is_room(tmp_path):
    resources = {"compile_memory": "50MB", "link_memory": "50MB"}
    project = Hungry(tmp_path, resources, compile_mb=40, link_mb=40, seconds=1, libraries=4)
    project.build()
    cores = json.loads(run(PROGRAM, "place", project.feedstock, "--json").stdout)["cores"]
    assert min(cores, 12) <= max(project.running(compile=1, link=1)) <= cores


@pytest.mark.slow
def test_slots_are_held_back_when_resources_understate_the_need(tmp_path):
    project = Hungry(
        tmp_path, {"compile_memory": "50MB"}, compile_mb=300, link_mb=1, seconds=1, libraries=8
    )
    report = project.build("--memory=1100MB", "--jobs=4")
    assert "memory is short" in report.messages
    compiles = project.running(compile=1)
    assert max(compiles) == 4
    assert max(compiles[-16:]) <= 3


def test_a_killed_compiler_is_retried_with_fewer_jobs_and_that_is_remembered(tmp_path):
    project = Hungry(
        tmp_path, {"compile_memory": "50MB"}, compile_mb=40, link_mb=1, seconds=1.5, libraries=1
    )
    arguments = ("--json", "--memory=450MB")
    with subprocess.Popen(
        project.command(*arguments, "--jobs=2"), stdout=subprocess.PIPE, text=True
    ) as build:
        wait_until(lambda: project.events() or build.poll() is not None)
        # As the kernel does when memory runs out.
        os.kill(project.events()[0][3], signal.SIGKILL)
        core = json.loads(build.communicate()[0])["stages"][0]
    assert (build.returncode, core["state"], core["reason"]) == (
        0,
        "done",
        "again with 1 job, as memory ran out",
    )
    assert "FAILED" in (project.output / "logs/linux-64_core.attempt-1.log").read_text()

    assert json.loads(run(PROGRAM, "place", project.feedstock, *arguments).stdout)["jobs"] == 1
    project.change(resources={"compile_memory": "60MB"})
    later = json.loads(run(PROGRAM, "place", project.feedstock, *arguments).stdout)
    assert later["jobs"] == min(2, later["cores"])


def test_what_runs_under_the_sccache_server_counts(tmp_path):
    project = Hungry(
        tmp_path, {"compile_memory": "50MB"}, compile_mb=1, link_mb=1, seconds=0, libraries=1
    )
    assembler = f"""#!/bin/sh
        case "$*" in *hungry1.dir*) {tmp_path}/hog /dev/null as 700 3 true; esac
        exec "$BUILD_PREFIX/bin/x86_64-conda-linux-gnu-as" "$@"
    """
    write(tmp_path, {"tools/as": assembler})
    (tmp_path / "tools/as").chmod(0o755)
    project.change(build={"env": {"CFLAGS": f"$CFLAGS -B{tmp_path}/tools"}})
    core = project.build("--jobs=1", "--stage=core")["core"]
    assert core["cache_misses"] == 3 and core["peak_memory_bytes"] > 700e6
