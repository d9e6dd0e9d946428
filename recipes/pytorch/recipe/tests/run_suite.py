"""Runs the part of PyTorch's tests that shows faults of packaging.

Arguments: the labels in known_skips.txt.
"""

import fnmatch
import os
import subprocess
import sys
from pathlib import Path

AREAS = [
    "autograd",
    "autograd_fallback",
    "custom_ops",
    "linalg",
    "mkldnn",
    "modules",
    "nn",
    "torch",
]


def known_skips(labels: list[str]) -> list[str]:
    lines = Path(__file__).with_name("known_skips.txt").read_text(encoding="utf-8").splitlines()
    rows = (line.split(maxsplit=1) for line in lines if line and not line.startswith("#"))
    return [
        tests
        for where, tests in rows
        if all(fnmatch.filter(labels, part) for part in where.split("+"))
    ]


selection = " and ".join(f"not ({tests})" for tests in known_skips(sys.argv[1:]))
options = [
    "-k",
    selection,
    "-m",
    "not hypothesis",
    "--timeout=1200",
    "-n",
    os.environ.get("CPU_COUNT", "1"),
]
sys.exit(
    subprocess.call(
        [sys.executable, "-m", "pytest", *options, *(f"test/test_{area}.py" for area in AREAS)]
    )
)
