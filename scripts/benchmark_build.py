#!/usr/bin/env python3
"""Build one project with megabuild and with its peers, and print what each way cost. Linux only.

CPU time is the whole machine's, so that the sccache server counts: run nothing else meanwhile.
Needs rattler-build, sccache and conda-build on PATH.
"""

import argparse
import json
import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import benchmark_project as project

PYTHONS = ["3.10", "3.11", "3.12", "3.13", "3.14"]
ONE_BLAS, TWO_BLAS = ["generic"], ["generic", "openblas"]
CHANNEL = "--channel=conda-forge"
CORES = len(os.sched_getaffinity(0))


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float
    compiles: int
    peak_disk: int
    written: int


def busy_seconds() -> float:
    user, nice, system = map(int, Path("/proc/stat").read_text().split()[1:4])
    return (user + nice + system) / os.sysconf("SC_CLK_TCK")


def bytes_written() -> int:
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_oublock * 512


def own_bytes(folder: Path) -> int:
    """Less what is linked from the package cache. Files come and go, so errors are ignored."""
    walk = subprocess.run(
        ["find", folder, "-links", "1", "-printf", "%b\n"], capture_output=True, check=False
    )
    return 512 * sum(map(int, walk.stdout.split()))


def peak_bytes(folder: Path, ended: threading.Event) -> int:
    """Walking gets at most a fiftieth of one core."""
    peak, pause = 0, 0.0
    while not ended.wait(pause):
        start = time.monotonic()
        peak = max(peak, own_bytes(folder))
        pause = 50 * (time.monotonic() - start)
    return max(peak, own_bytes(folder))


class Bench:
    """A fresh copy of the project, with nothing compiled or cached but downloads."""

    def __init__(self, folder: Path, program: Path, files: int) -> None:
        self.folder, self.program, self.feedstock = folder, program, folder / "feedstock"
        shutil.rmtree(folder, ignore_errors=True)
        project.write_source(self.feedstock / "source", files)
        (folder / "temp").mkdir()

    def measure(self, label: str, command: list[str | Path], status: int = 0) -> Cost:
        log, report = self.folder / "run.log", self.feedstock / "output" / "report.json"
        environment = os.environ | {"TMPDIR": str(self.folder / "temp"), "CPU_COUNT": str(CORES)}
        used, ended = own_bytes(self.folder), threading.Event()
        with log.open("w") as stream, ThreadPoolExecutor() as pool:
            peak = pool.submit(peak_bytes, self.folder, ended)
            start, busy, written = time.monotonic(), busy_seconds(), bytes_written()
            try:
                process = subprocess.run(
                    command, stdout=stream, stderr=stream, env=environment, check=False
                )
                wall, cpu = time.monotonic() - start, busy_seconds() - busy
            finally:
                ended.set()
        if process.returncode != status:
            sys.exit(f"{label} ended with status {process.returncode}:\n{log.read_text()[-4000:]}")
        compiles = log.read_text().count("Building CXX object")
        if command[0] == self.program:
            stages = json.loads(report.read_bytes())["stages"]
            compiles = sum(stage["compiles"] - stage["cache_hits"] for stage in stages)
        cost = Cost(wall, cpu, compiles, peak.result() - used, bytes_written() - written)
        print(
            f"| {label} | {wall:.1f} s | {cost.cpu:.0f} s | {compiles} | "
            f"{max(cost.peak_disk, 0) / 1e6:.0f} MB |",
            flush=True,
        )
        return cost

    def megabuild(self, label: str, *options: str, status: int = 0) -> Cost:
        folders = [f"--build-root={self.folder / 'b'}", f"--cache-dir={self.folder / 'cache'}"]
        return self.measure(
            label,
            [self.program, "build", self.feedstock, f"--jobs={CORES}", *folders, *options],
            status,
        )

    def generate(self, blas: list[str], pythons: list[str] = PYTHONS) -> Path:
        """Every way takes its Pythons and compilers from the variant file of this recipe."""
        project.write_spec(self.feedstock, pythons, blas)
        subprocess.run([self.program, "generate", self.feedstock], check=True, capture_output=True)
        return self.feedstock / "recipe"

    def beside(self, recipe: Path, write_recipe: Callable[[Path], None]) -> Path:
        write_recipe(self.feedstock / "peer")
        shutil.copy(recipe / "conda_build_config.yaml", self.feedstock / "peer")
        return self.feedstock / "peer"

    def rattler_build(self, label: str, recipe: Path) -> Cost:
        options = [
            f"--recipe={recipe}",
            f"--output-dir={self.folder / 'out'}",
            "--log-style=plain",
            CHANNEL,
        ]
        return self.measure(label, ["rattler-build", "build", *options])

    def conda_build(self, label: str, recipe: Path) -> Cost:
        # 15 is rattler-build's level.
        options = [
            f"--croot={self.folder / 'out'}",
            "--zstd-compression-level=15",
            "--no-anaconda-upload",
        ]
        return self.measure(
            label, ["conda-build", recipe, "--override-channels", CHANNEL, *options]
        )


Fresh = Callable[[], Bench]


def cold(
    bench: Bench, label: str, blas: list[str] = ONE_BLAS, pythons: list[str] = PYTHONS
) -> Cost:
    bench.generate(blas, pythons)
    return bench.megabuild(label)


def plain(bench: Bench, label: str, blas: list[str] = ONE_BLAS) -> Cost:
    return bench.rattler_build(label, bench.generate(blas))


def with_conda_build(bench: Bench, label: str) -> Cost:
    return bench.conda_build(
        label, bench.beside(bench.generate(ONE_BLAS), project.write_conda_build_megabuild)
    )


def for_each_python(bench: Bench, label: str) -> Cost:
    return bench.rattler_build(
        label, bench.beside(bench.generate(ONE_BLAS), project.write_recipe_for_each_python)
    )


@dataclass(frozen=True)
class Way:
    label: str
    cases: list[str]
    build: Callable[[Bench, str], Cost]
    is_close: bool = False
    """It differs from another way by less than a shared machine's speed varies."""


WAYS = [
    Way("megabuild", ["one-job", "pythons"], cold, is_close=True),
    Way("rattler-build, our recipe", ["one-job"], plain, is_close=True),
    Way("megabuild, 1 Python", ["pythons"], partial(cold, pythons=PYTHONS[:1]), is_close=True),
    Way("megabuild, 2 BLAS", ["two-jobs"], partial(cold, blas=TWO_BLAS)),
    Way("rattler-build, our recipe, 2 BLAS", ["two-jobs"], partial(plain, blas=TWO_BLAS)),
    Way("conda-build, outputs", ["one-job"], with_conda_build),
    Way("rattler-build, each Python", ["one-job"], for_each_python),
]


def compare(fresh: Fresh, cases: list[str], rounds: int) -> dict[str, float]:
    """The median wall time of each way. Close ways take turns, reversing each round."""
    ways = [way for way in WAYS if set(way.cases) & set(cases)]
    close = [way for way in ways if way.is_close]
    turns = [way for number in range(rounds) for way in close[:: (-1) ** number]]
    walls = defaultdict(list)
    for way in turns + [way for way in ways if not way.is_close]:
        walls[way.label].append(way.build(fresh(), way.label).wall)
    return {
        way.label: statistics.median(walls[way.label]) for way in ways if "one-job" in way.cases
    }


def reruns(fresh: Fresh) -> None:
    bench = fresh()
    for number in range(50_000):
        project.write(
            bench.feedstock / "source" / "idle" / str(number // 500) / f"{number}.h",
            f"// {number}\n",
        )
    mended = bench.folder / "mended"
    before = f'test "$PY_VER" != {PYTHONS[-1]} || test -e {mended}'
    project.write_spec(bench.feedstock, PYTHONS, ONE_BLAS, before=before)
    bench.megabuild("50,000 files, failing in the last Python", status=1)
    mended.touch()
    bench.megabuild("Then, mended")
    bench.megabuild("Then, nothing changed")
    bench.megabuild("Then, nothing changed, with `--no-refresh`", "--no-refresh")
    one_python = f"--only=python={PYTHONS[0]}"
    edited = bench.feedstock / "source" / "core" / "1.cpp"
    edited.write_text(edited.read_text() + "int added;\n")
    bench.megabuild("Then, one core file edited, for 1 Python", one_python)
    project.write_spec(bench.feedstock, PYTHONS, ONE_BLAS, before=before, version="1.1")
    bench.megabuild("Then, the version bumped, for 1 Python", one_python)


def large_tree(fresh: Fresh) -> None:
    bench, ballast = fresh(), 2_000_000_000
    project.write_spec(bench.feedstock, PYTHONS, ONE_BLAS, ballast=ballast)
    bench.megabuild("A 2 GB tree, 1 Python", f"--only=python={PYTHONS[0]}")
    cost = bench.megabuild("Then, another Python", f"--only=python={PYTHONS[1]}")
    print(f"The second Python wrote {cost.written / ballast:.1f} times the tree's size.")


def draw(walls: dict[str, float], files: int) -> str:
    rows = [
        f'<text x="190" y="{52 + 28 * row}" text-anchor="end">{name}</text>'
        f'<rect x="200" y="{38 + 28 * row}" '
        f'width="{(width := 340 * wall / max(walls.values())):.0f}" height="18" '
        f'fill="{"#3b7dd8" if name == "megabuild" else "#aaa"}"/>'
        f'<text x="{206 + width:.0f}" y="{52 + 28 * row}">{wall:.0f} s</text>\n'
        for row, (name, wall) in enumerate(walls.items())
    ]
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="600" height="156" '
        'font-family="sans-serif" font-size="13">\n'
        '<rect width="100%" height="100%" fill="white"/>\n'
        '<text x="10" y="20" font-weight="bold">'
        f"A cold build of {files} core files for 5 Pythons, with tests, "
        f"on {CORES} cores</text>\n{''.join(rows)}</svg>\n"
    )


SEQUENCES = {"reruns": reruns, "large-tree": large_tree}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="+", choices=["one-job", "pythons", "two-jobs", *SEQUENCES])
    parser.add_argument(
        "--files", type=int, default=44, help="the core's size; 3 warms the downloads"
    )
    parser.add_argument(
        "--rounds", type=int, default=2, help="how often to run the ways that are close"
    )
    parser.add_argument("--chart", type=Path, help="where to draw one-job, as SVG")
    parser.add_argument(
        "--megabuild", type=Path, default=Path(__file__).parents[1] / "build/release/megabuild"
    )
    options = parser.parse_args()
    print("| Run | Wall | CPU | Compiles | Peak disk |\n|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:

        def fresh() -> Bench:
            return Bench(Path(folder) / "bench", options.megabuild.resolve(), options.files)

        walls = compare(fresh, options.cases, options.rounds)
        if options.chart and "one-job" in options.cases:
            options.chart.write_text(draw(walls, options.files))
        for case in options.cases:
            if case in SEQUENCES:
                SEQUENCES[case](fresh)


if __name__ == "__main__":
    main()
