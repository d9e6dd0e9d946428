#!/usr/bin/env python3
"""Time `megabuild lint` on real feedstocks, and on made-up recipes of a growing size."""

import argparse
import statistics
import sys
import tempfile
from pathlib import Path

from benchmark_rerender import Cost, copy_of, measure, print_row


def time_lint(arguments: argparse.Namespace, feedstock: Path, pinning: Path) -> Cost:
    """The median of several runs. Findings are no failure here, so errors are ignored too."""
    errors = "unknown-key,wrong-type,same-file-name,cuda-host-compiler,cuda-architecture"
    command = [arguments.megabuild, "lint", feedstock, "-e", pinning, "--ignore", errors]
    costs = [measure(command) for _ in range(arguments.runs)]
    return Cost(
        statistics.median(cost.cpu for cost in costs),
        statistics.median(cost.wall for cost in costs),
        max(cost.megabytes for cost in costs),
    )


def time_feedstocks(arguments: argparse.Namespace) -> list[str]:
    """Print the slowest first, and return the names of those that take a second or more."""
    costs = {}
    for source in arguments.feedstocks:
        name = source.parent.name if source.name == "input" else source.name
        with tempfile.TemporaryDirectory() as scratch:
            feedstock = copy_of(source, Path(scratch, name))
            # With its job files, so that lint has them to compare.
            measure(
                [arguments.megabuild, "rerender", feedstock, "-e", arguments.pinning, "--no-ci"]
            )
            costs[name] = time_lint(arguments, feedstock, arguments.pinning)
    print_row("Feedstock", "CPU / wall")
    print_row("---", "---")
    for name in sorted(costs, key=lambda name: -costs[name].cpu):
        print_row(name, costs[name])
    print()
    return [name for name, cost in costs.items() if cost.cpu >= 1]


def write_chain(folder: Path, recipe_name: str, length: int) -> Path:
    """Libraries that each pin the one before, with bindings for every other. Return the pinning."""
    is_v1 = recipe_name == "recipe.yaml"
    text = f"{'recipe' if is_v1 else 'package'}:\n  name: chain\n  version: '1'\noutputs:\n"
    for number in range(length):
        name = f"{'py' if number % 2 else 'lib'}{number}"
        text += f"  - package:\n      name: {name}\n" if is_v1 else f"  - name: {name}\n"
        if number:
            library = f"lib{(number - 1) // 2 * 2}"
            text += "    requirements:\n      host:\n" + "        - python\n" * (number % 2)
            text += f"        - {'$' * is_v1}{{{{ pin_subpackage('{library}') }}}}\n"
    (folder / "recipe").mkdir()
    (folder / "recipe" / recipe_name).write_text(text)
    tool = "rattler-build" if is_v1 else "conda-build"
    (folder / "conda-forge.yml").write_text(
        f"conda_build_tool: {tool}\nprovider: {{osx_64: None, win_64: None}}\n"
    )
    pinning = folder / "pinning.yaml"
    pinning.write_text("python:\n  - '3.12'\n")
    return pinning


def time_chains(arguments: argparse.Namespace) -> None:
    names = ["meta.yaml", "recipe.yaml"]
    print_row("Chained outputs", *names)
    print_row(*["---"] * 3)
    for length in arguments.lengths:
        costs = []
        for name in names:
            with tempfile.TemporaryDirectory() as scratch:
                pinning = write_chain(Path(scratch), name, length)
                costs.append(time_lint(arguments, Path(scratch), pinning))
        print_row(length, *costs)


def main() -> None:
    def absolute(text: str) -> Path:
        return Path(text).resolve()

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("feedstocks", nargs="*", type=absolute)
    parser.add_argument(
        "--pinning", type=absolute, help="conda-forge-pinning's conda_build_config.yaml"
    )
    parser.add_argument(
        "--megabuild",
        type=absolute,
        default=absolute(__file__).parents[1] / "build/release/megabuild",
    )
    parser.add_argument("--runs", type=int, default=3, help="runs for each median (default: 3)")
    parser.add_argument(
        "--lengths", type=int, nargs="*", default=[200, 2000], help="numbers of chained outputs"
    )
    arguments = parser.parse_args()
    if arguments.feedstocks and not arguments.pinning:
        parser.error("feedstocks need --pinning")
    too_slow = time_feedstocks(arguments) if arguments.feedstocks else []
    time_chains(arguments)
    if too_slow:
        sys.exit(f"These took a second of CPU time or more: {', '.join(too_slow)}")


if __name__ == "__main__":
    main()
