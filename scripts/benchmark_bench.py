"""Runs one build for scripts/benchmark_build.py, and measures it."""

import os
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

CORES = len(os.sched_getaffinity(0))


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float
    compiles: int
    floor: float
    """The compilers' CPU time divided by the cores."""


def busy_seconds() -> float:
    """Those of the whole machine, so that the sccache server counts."""
    user, nice, system = map(int, Path("/proc/stat").read_text().split()[1:4])
    return (user + nice + system) / os.sysconf("SC_CLK_TCK")


class Bench:
    """A folder in which nothing is compiled or cached yet. Only the downloads are warm."""

    def __init__(self, folder: Path, program: Path) -> None:
        self.folder, self.program = folder, program
        # Without the comma, megabuild would take this file for a changed input of every compile.
        self.feedstock, self.compiler_times = folder / "feedstock", folder / "compiler,times"
        shutil.rmtree(folder, ignore_errors=True)
        (folder / "temp").mkdir(parents=True)

    def measure(self, *command: str | Path) -> Cost:
        log = self.folder / "run.log"
        environment = os.environ | {"TMPDIR": str(self.folder / "temp"), "CPU_COUNT": str(CORES)}
        self.compiler_times.write_text("")
        # What an earlier run left to be written must not slow this one.
        os.sync()
        with log.open("w") as stream:
            start, busy = time.monotonic(), busy_seconds()
            status = subprocess.call(command, stdout=stream, stderr=stream, env=environment)
            wall, cpu = time.monotonic() - start, busy_seconds() - busy
        if status:
            sys.exit(f"{command[0]} ended with status {status}:\n{log.read_text()[-4000:]}")
        # Each line has user seconds, system seconds and a program. Every compile ends in `as`.
        runs = [line.split() for line in self.compiler_times.read_text().splitlines()]
        compiles = sum(Path(run[2]).name.endswith("as") for run in runs)
        return Cost(wall, cpu, compiles, sum(float(run[0]) + float(run[1]) for run in runs) / CORES)

    def generate(self) -> None:
        subprocess.run([self.program, "generate", self.feedstock], check=True, capture_output=True)

    def megabuild(self, *options: str) -> Cost:
        folders = [f"--build-root={self.folder / 'b'}", f"--cache-dir={self.folder / 'cache'}"]
        return self.measure(
            self.program, "build", self.feedstock, f"--jobs={CORES}", *folders, *options
        )

    def rattler_build(self, *options: str) -> Cost:
        # It would take an earlier tree, even for an edited source.
        shutil.rmtree(self.folder / "out", ignore_errors=True)
        folders = [f"--recipe={self.feedstock / 'recipe'}", f"--output-dir={self.folder / 'out'}"]
        return self.measure("rattler-build", "build", *folders, "--log-style=plain", *options)

    def conda_build(self) -> Cost:
        options = [f"--croot={self.folder / 'out'}", "--no-anaconda-upload", "--override-channels"]
        return self.measure("conda-build", self.feedstock / "recipe", *options, "-c", "conda-forge")
