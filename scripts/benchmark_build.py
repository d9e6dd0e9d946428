#!/usr/bin/env python3
"""Build the same packages with megabuild and with a plain engine, and print what each way cost.

It needs Linux, an idle machine, and rattler-build, sccache and conda-build on PATH.
"""

import argparse
import shutil
import statistics
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import benchmark_project as project
from benchmark_bench import Bench, Cost

PYTHONS = ["3.10", "3.11", "3.12", "3.13", "3.14"]
ONE_BLAS, TWO_BLAS = ["generic"], ["generic", "openblas"]
IDLE_HEADERS = 50_000

Runs = Iterator[tuple[str, Cost]]
Way = Callable[[], Runs]


def edit(file: Path) -> None:
    """Each call adds other code, so that no cache has seen the result."""
    text = file.read_text()
    file.write_text(f"{text}\nint added_at_{len(text)};\n")


class Cases:
    """Each public method gives the ways of one comparison. The first is megabuild's."""

    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.options, self.folder = options, folder

    def _bench(self, *, is_trivial: bool = False) -> Bench:
        bench = Bench(self.folder, self.options.megabuild)
        files = 3 if is_trivial else self.options.files
        source = bench.feedstock / "source"
        project.write_source(source, files, bench.compiler_times, is_trivial=is_trivial)
        return bench

    def _spec(self, pythons: list[str], blas: list[str], *, is_trivial: bool = False) -> list[Way]:
        def way(name: str, build: Callable[[Bench], Cost]) -> Runs:
            bench = self._bench(is_trivial=is_trivial)
            project.write_spec(bench.feedstock, pythons, blas)
            bench.generate()
            yield f"{name}, {len(pythons)} × Python", build(bench)

        return [
            partial(way, "megabuild", Bench.megabuild),
            partial(way, "rattler-build", Bench.rattler_build),
        ]

    def _hand_written(
        self, write_recipe: Callable[[Path], None], engine: str, plain: Callable[[Bench], Cost]
    ) -> list[Way]:
        def way(name: str, build: Callable[[Bench], Cost]) -> Runs:
            bench = self._bench()
            write_recipe(bench.feedstock / "recipe")
            project.write_variants(bench.feedstock / "recipe", PYTHONS)
            yield name, build(bench)

        def megabuild(bench: Bench) -> Cost:
            variants = bench.feedstock / "recipe" / "conda_build_config.yaml"
            return bench.megabuild(f"--exclusive-config-file={variants}")

        return [partial(way, "megabuild", megabuild), partial(way, engine, plain)]

    def cold(self) -> list[Way]:
        return [*self._spec(PYTHONS, ONE_BLAS), self._spec(PYTHONS[:1], ONE_BLAS)[0]]

    def trivial(self) -> list[Way]:
        return self._spec(PYTHONS[:3], ONE_BLAS, is_trivial=True)

    def two_blas(self) -> list[Way]:
        return self._spec(PYTHONS, TWO_BLAS)

    def recipe_yaml(self) -> list[Way]:
        return self._hand_written(project.write_recipe_yaml, "rattler-build", Bench.rattler_build)

    def meta_yaml(self) -> list[Way]:
        return self._hand_written(project.write_meta_yaml, "conda-build", Bench.conda_build)

    def reruns(self) -> list[Way]:
        """The first and the third build together are the cold build for all Pythons."""

        def way() -> Runs:
            bench, one_python = self._bench(), f"--only=python={PYTHONS[0]}"
            project.write_idle_headers(bench.feedstock / "source", IDLE_HEADERS)
            project.write_spec(bench.feedstock, PYTHONS, ONE_BLAS)
            yield "cold, 1 Python", bench.megabuild(one_python)
            edit(bench.feedstock / "source" / "core" / "1.cpp")
            yield "one core file edited, 1 Python", bench.megabuild(one_python)
            yield "the other 4 Pythons", bench.megabuild()
            yield "nothing changed", bench.megabuild()
            yield "nothing changed, --no-refresh", bench.megabuild("--no-refresh")

        return [way]

    def own(self) -> list[Way]:
        """A project of yours. Its compilers' times are not taken."""

        def way(name: str, build: Callable[[Bench], Cost]) -> Runs:
            bench = Bench(self.folder, self.options.megabuild)
            leftovers = shutil.ignore_patterns("output")
            shutil.copytree(self.options.feedstock, bench.feedstock, True, leftovers)
            bench.generate()
            yield f"{name}, cold", build(bench)
            edit(bench.feedstock / self.options.edit)
            yield f"{name}, after an edit", build(bench)

        return [
            partial(way, "megabuild", Bench.megabuild),
            partial(way, "rattler-build", Bench.rattler_build),
        ]


def take_turns(ways: list[Way], rounds: int) -> dict[str, list[Cost]]:
    """The order reverses each round, so that a drift in the machine's speed favours no way."""
    costs = defaultdict(list)
    for number in range(rounds):
        for way in ways[:: (-1) ** number]:
            for label, cost in way():
                print(f"round {number + 1}, {label}: {cost}", file=sys.stderr, flush=True)
                costs[label].append(cost)
    return costs


def row(case: str, label: str, costs: list[Cost]) -> str:
    walls = [cost.wall for cost in costs]
    cells = [
        case,
        label,
        f"{statistics.median(walls):.1f}",
        f"{min(walls):.1f} to {max(walls):.1f}",
        f"{statistics.median(cost.cpu for cost in costs):.0f}",
        f"{statistics.median(cost.floor for cost in costs):.1f}",
        f"{statistics.median(cost.compiles for cost in costs):.0f}",
    ]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    names = [name.replace("_", "-") for name in vars(Cases) if not name.startswith("_")]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="+", choices=names)
    parser.add_argument("--files", type=int, default=44, help="the core's size")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--feedstock", type=Path, help="for 'own': a folder with a spec")
    parser.add_argument("--edit", type=Path, help="for 'own': a C or C++ file in that folder")
    parser.add_argument(
        "--megabuild",
        type=lambda text: Path(text).resolve(),
        default=Path(__file__).resolve().parents[1] / "build/release/megabuild",
    )
    options = parser.parse_args()
    if "own" in options.cases and not (options.feedstock and options.edit):
        parser.error("'own' needs --feedstock and --edit")
    print("| Case | Way | Wall | Spread | CPU | Floor | Compiles |\n|---|---|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        cases = Cases(options, Path(folder) / "bench")
        for case in options.cases:
            ways = getattr(cases, case.replace("-", "_"))()
            for label, costs in take_turns(ways, options.rounds).items():
                print(row(case, label, costs), flush=True)


if __name__ == "__main__":
    main()
