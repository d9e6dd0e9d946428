#!/usr/bin/env python3
"""Draw docs/build-times.svg from the table of build times in docs/benchmarks.md."""

import re
from html import escape
from pathlib import Path

DOCS = Path(__file__).resolve().parents[1] / "docs"
PAIR = re.compile(
    r"^\| (.+?) \| megabuild \| ([\d.]+) \|.*\n\| +\| (\w+-build) \| ([\d.]+) \|", re.MULTILINE
)


def bar(top: int, seconds: float, longest: float, name: str, colour: str) -> str:
    width = 300 * seconds / longest
    return (
        f'<rect x="280" y="{top}" width="{width:.0f}" height="15" fill="{colour}"/>'
        f'<text x="{286 + width:.0f}" y="{top + 12}">{name}, {seconds:.0f} s</text>\n'
    )


def main() -> None:
    pairs = PAIR.findall((DOCS / "benchmarks.md").read_text(encoding="utf-8"))
    drawing = ""
    for number, (work, our_time, engine, their_time) in enumerate(pairs):
        top, ours, theirs = 40 + 44 * number, float(our_time), float(their_time)
        label = escape(work.replace("`", ""))
        drawing += f'<text x="270" y="{top + 20}" text-anchor="end">{label}</text>\n'
        drawing += bar(top, ours, max(ours, theirs), "megabuild", "#3b7dd8")
        drawing += bar(top + 17, theirs, max(ours, theirs), engine, "#aaa")
    (DOCS / "build-times.svg").write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="720" height="{40 + 44 * len(pairs)}" '
        'font-family="sans-serif" font-size="13">\n'
        '<rect width="100%" height="100%" fill="white"/>\n'
        '<text x="10" y="20" font-weight="bold">'
        "The same recipe, built and tested on 2 cores. Each pair has its own scale.</text>\n"
        f"{drawing}</svg>\n",
        encoding="utf-8",
    )


if __name__ == "__main__":
    main()
