#!/usr/bin/env python3
"""Time megabuild, conda-smithy and rattler-build on the same feedstocks, and show how we scale.

conda-smithy stays offline only if each conda-forge.yml sets azure.build_id.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Cost:
    cpu: float = 0.0
    wall: float = 0.0
    megabytes: float = 0.0

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(
            self.cpu + other.cpu, self.wall + other.wall, max(self.megabytes, other.megabytes)
        )

    def __str__(self) -> str:
        return f"{self.cpu:.3f} / {self.wall:.3f} s, {self.megabytes:.0f} MB"


def measure(command: Command, environment: dict[str, str] | None = None) -> Cost:
    """The cost of a command and of the processes that it waits for."""
    with tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        process = subprocess.Popen(
            command, stdout=subprocess.DEVNULL, stderr=errors, env=environment
        )
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            errors.seek(0)
            sys.exit(f"{command[0]} failed:\n{errors.read()[-2000:].decode(errors='replace')}")
    resident_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Cost(usage.ru_utime + usage.ru_stime, wall, resident_bytes / 1e6)


def median(costs: list[Cost]) -> Cost:
    return Cost(
        statistics.median(cost.cpu for cost in costs),
        statistics.median(cost.wall for cost in costs),
        max(cost.megabytes for cost in costs),
    )


def copy_of(feedstock: Path, destination: Path) -> Path:
    shutil.copytree(feedstock, destination, ignore=shutil.ignore_patterns(".git"))
    for path in [destination, *destination.rglob("*")]:
        path.chmod(path.stat().st_mode | 0o200)
    return destination


def time_megabuild(
    program: Path, feedstock: Path, pinning: Path, runs: int, *, with_ci: bool = False
) -> Cost:
    """The median of several runs, each of which writes every file."""
    options = [] if with_ci else ["--no-ci"]
    costs = []
    for _ in range(runs):
        for pattern in (".ci_support/*.yaml", ".azure-pipelines/*", ".github/workflows/*"):
            for file in feedstock.glob(pattern):
                file.unlink()
        costs.append(measure([program, "rerender", feedstock, "-e", pinning, *options]))
    return median(costs)


def time_smithy(tools: Path, feedstock: Path, pinning: Path) -> Cost:
    subprocess.run(["git", "init", "--quiet", feedstock], check=True)
    schema = feedstock.with_name("schema.json")
    schema.write_text("{}")
    environment = os.environ | {
        "PATH": f"{tools}{os.pathsep}{os.environ['PATH']}",
        "CONDA_SMITHY_BOT_SCHEMA_URI": schema.as_uri(),
    }
    options: Command = ["--no-check-uptodate", "-e", pinning, "--feedstock_directory", feedstock]
    return measure([tools / "conda-smithy", "rerender", *options], environment)


def time_rattler_build(tools: Path, feedstock: Path, pinning: Path, platforms: set[str]) -> Cost:
    """One render for each platform, with the pinning and the recipe's files but no migration."""
    recipe = feedstock / "recipe"
    command: list[str | Path] = [
        tools / "rattler-build",
        "build",
        "--render-only",
        "--experimental",
        "-r",
        recipe,
    ]
    for config in [pinning, recipe / "conda_build_config.yaml", recipe / "variants.yaml"]:
        command += ["-m", config] if config.exists() else []
    uses_cuda = "compiler('cuda')" in (recipe / "recipe.yaml").read_text().replace('"', "'")
    environment = os.environ | {"CF_CUDA_ENABLED": str(uses_cuda)}
    renders = (
        [*command, "--target-platform", name, "--build-platform", name]
        for name in sorted(platforms)
    )
    return sum((measure(render, environment) for render in renders), Cost())


def job_names(feedstock: Path) -> set[str]:
    return {path.stem for path in feedstock.glob(".ci_support/*.yaml")}


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def speedup(ours: Cost, theirs: Cost) -> str:
    return f"{theirs.cpu / ours.cpu:.0f} / {theirs.wall / ours.wall:.0f}"


def take_turns(
    arguments: argparse.Namespace, source: Path, feedstock: Path, name: str
) -> tuple[Cost, Cost]:
    """The medians of megabuild's rounds and of conda-smithy's."""
    ours, theirs = [], []
    for number in range(1, arguments.rounds + 1):
        ours.append(
            time_megabuild(
                arguments.megabuild, feedstock, arguments.pinning, arguments.runs, with_ci=True
            )
        )
        reference = copy_of(source, feedstock.with_name(str(number)) / f"{name}-feedstock")
        theirs.append(time_smithy(arguments.tools, reference, arguments.pinning))
        if job_names(feedstock) != job_names(reference):
            sys.exit(
                f"{name}: the two tools wrote different jobs, so their times cannot be compared"
            )
        print(f"{name}, round {number}: {ours[-1]} against {theirs[-1]}", file=sys.stderr)
    return median(ours), median(theirs)


def compare(arguments: argparse.Namespace) -> None:
    print("Times are CPU / wall.\n")
    print_row("Feedstock", "Jobs", "megabuild", "conda-smithy", "Times faster", "rattler-build")
    print_row(*["---"] * 6)
    our_total, their_total, job_total = Cost(), Cost(), 0
    for source in arguments.feedstocks:
        name = (
            source.parent.name if source.name == "input" else source.name.removesuffix("-feedstock")
        )
        with tempfile.TemporaryDirectory() as scratch:
            feedstock = copy_of(source, Path(scratch, "ours"))
            report = [arguments.megabuild, "rerender", feedstock, "-e", arguments.pinning, "--json"]
            jobs = json.loads(subprocess.run(report, capture_output=True, check=True).stdout)[
                "jobs"
            ]
            ours, theirs = take_turns(arguments, source, feedstock, name)
            engine = None
            if (feedstock / "recipe/recipe.yaml").exists():
                platforms = {job["platform"] for job in jobs}
                engine = time_rattler_build(
                    arguments.tools, feedstock, arguments.pinning, platforms
                )
        print_row(name, len(jobs), ours, theirs, speedup(ours, theirs), engine or "")
        our_total, their_total, job_total = (
            our_total + ours,
            their_total + theirs,
            job_total + len(jobs),
        )
    print_row("Total", job_total, our_total, their_total, speedup(our_total, their_total), "")


def write_synthetic(folder: Path, jobs: int, unused_keys: int) -> Path:
    """Write a core with bindings on three platforms, and return its pinning."""
    (folder / "recipe").mkdir()
    (folder / "conda-forge.yml").write_text("conda_build_tool: rattler-build\n")
    (folder / "recipe/recipe.yaml").write_text(
        "recipe: {version: '1'}\noutputs:\n"
        "- package: {name: core}\n  requirements: {host: [flavour]}\n"
        "- package: {name: bindings}\n  requirements:\n    host:\n    - flavour\n    - python\n"
        "    - ${{ pin_subpackage('core', exact=True) }}\n"
    )
    lists = {"flavour": range(jobs // 3), "python": range(5)} | {
        f"unused{key}": range(2) for key in range(unused_keys)
    }
    pinning = folder / "pinning.yaml"
    pinning.write_text(
        "".join(
            f"{key}:\n" + "".join(f"- 3.{n}\n" for n in values) for key, values in lists.items()
        )
    )
    return pinning


def scale(arguments: argparse.Namespace) -> None:
    print_row("Jobs", "Unused pinning keys", "megabuild", "Parsing alone")
    print_row(*["---"] * 4)
    for jobs, unused_keys in [(30, 500), (300, 500), (3000, 500), (30, 5000), (30, 50000)]:
        with tempfile.TemporaryDirectory() as scratch:
            feedstock = Path(scratch)
            pinning = write_synthetic(feedstock, jobs, unused_keys)
            whole = time_megabuild(arguments.megabuild, feedstock, pinning, arguments.runs)
            # With no platform, the files are parsed and nothing is rendered.
            with (feedstock / "conda-forge.yml").open("a") as settings:
                settings.write("provider: {linux: None, osx: None, win: None}\n")
            print_row(
                jobs,
                unused_keys,
                whole,
                time_megabuild(arguments.megabuild, feedstock, pinning, arguments.runs),
            )


def write_chain(folder: Path, name: str, outputs: int) -> None:
    """Write a recipe in which each output pins the one before it."""
    if name == "meta.yaml":
        text = "package: {name: chain, version: '1'}\noutputs:\n"
        start, mark = "  - name: part{}\n", ""
    else:
        text = "recipe: {version: '1'}\noutputs:\n"
        start, mark = "  - package: {{name: part{}}}\n", "$"
    for index in range(outputs):
        text += start.format(index)
        if index:
            pin = f"{mark}{{{{ pin_subpackage('part{index - 1}', exact=True) }}}}"
            text += f"    requirements:\n      host:\n        - {pin}\n"
    (folder / "recipe").mkdir()
    (folder / "recipe" / name).write_text(text)


def scale_outputs(arguments: argparse.Namespace) -> None:
    print_row("Recipe", "200 chained outputs", "2,000", "Times as long")
    print_row(*["---"] * 4)
    for name in ("meta.yaml", "recipe.yaml"):
        costs = []
        for outputs in (200, 2000):
            with tempfile.TemporaryDirectory() as scratch:
                feedstock = Path(scratch)
                write_chain(feedstock, name, outputs)
                pinning = feedstock / "pinning.yaml"
                pinning.write_text("zlib: '1'\n")
                costs.append(
                    time_megabuild(arguments.megabuild, feedstock, pinning, arguments.runs)
                )
        print_row(name, *costs, speedup(*costs))


def main() -> None:
    def absolute(text: str) -> Path:
        return Path(text).resolve()

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "feedstocks", nargs="*", type=absolute, help="with none, only the scaling is measured"
    )
    parser.add_argument(
        "--pinning", type=absolute, help="conda-forge-pinning's conda_build_config.yaml"
    )
    parser.add_argument(
        "--tools", type=absolute, help="the bin folder that holds conda-smithy and rattler-build"
    )
    parser.add_argument(
        "--megabuild",
        type=absolute,
        default=absolute(__file__).parents[1] / "build/release/megabuild",
    )
    parser.add_argument(
        "--runs", type=int, default=9, help="runs of megabuild for each median (default: 9)"
    )
    parser.add_argument("--rounds", type=int, default=3, help="turns of each tool (default: 3)")
    arguments = parser.parse_args()
    if arguments.feedstocks:
        if not arguments.pinning or not arguments.tools:
            parser.error("feedstocks need --pinning and --tools")
        compare(arguments)
        print()
    scale(arguments)
    print()
    scale_outputs(arguments)


if __name__ == "__main__":
    main()
