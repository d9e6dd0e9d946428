"""Measures `megabuild diagnose` on a log of 1 GB, on one line of 50 MB, and on a flood of errors.

Usage: python scripts/benchmark_diagnose.py [PROGRAM]. It exits 1 if a target is missed.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

MB = 1_000_000
LEAST_SPEED, MOST_MEMORY = 200, 100
CAUSE = (
    "c++: fatal error: Killed signal terminated program cc1plus\n"
    "ninja: build stopped: subcommand failed.\n"
)


def compile_lines(count: int) -> list[str]:
    """What a verbose build prints: progress, long commands, and warnings with their source."""
    choose = random.Random(1).choice
    lines = []
    for step in range(count):
        folder = choose(["core", "cuda", "jit", "error"])
        name = f"{folder}/{choose(['reduce', 'error', 'linker', 'memory'])}_{step}.cpp"
        flags = " ".join(
            f"-I/build/work/third_party/{part}/include"
            for part in ("fmt", "protobuf", "cudnn", "onnx")
        )
        lines += [
            f"[{step}/{count}] Building CXX object src/CMakeFiles/demo.dir/{name}.o",
            f"/build/env/bin/x86_64-conda-linux-gnu-c++ -DUSE_CUDA {flags} "
            f"-Wall -Werror=return-type -O3 -c {name}",
            f"In file included from /build/work/include/demo/tensor.h:{step % 90},",
            f"/build/work/src/{name}:{step % 700}:17: "
            "warning: unused variable 'status' [-Wunused-variable]",
            f"  {step % 700} |     auto status = check_error(cudaGetLastError());",
            "      |          ^~~~~~",
        ]
    return lines


def plain() -> str:
    return "".join(f"{line}\n" for line in compile_lines(5000))


def from_ci() -> str:
    return "".join(
        f"2030-01-02T03:04:05.1234567Z  │ │ \x1b[1m{line}\x1b[0m\r\n"
        for line in compile_lines(5000)
    )


def one_line() -> str:
    return plain().replace("\n", " ")


def errors() -> str:
    return "".join(
        f"/build/work/src/a.cpp:{line}:9: error: 'x' was not declared in this scope\n"
        for line in range(9999)
    )


def measure(program: str, block: Callable[[], str], megabytes: int) -> tuple[float, float, float]:
    """The speed by the clock and by CPU time, in MB/s, and the peak memory in MB."""
    with tempfile.NamedTemporaryFile(suffix=".log") as log:
        content = block().encode()
        while log.tell() < megabytes * MB:
            log.write(content)
        log.write(f"\n{CAUSE}".encode())
        log.flush()
        start = time.monotonic()
        with subprocess.Popen(
            [program, "diagnose", "--json", log.name], stdout=subprocess.PIPE
        ) as process:
            assert process.stdout
            findings = json.load(process.stdout)["findings"]
            usage = os.wait4(process.pid, 0)[2]
        seconds, size = time.monotonic() - start, log.tell() / MB
    if findings[0]["kind"] != "oom-kill":
        sys.exit(f"wrong finding: {findings[0]}")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / MB
    return size / seconds, size / (usage.ru_utime + usage.ru_stime), peak


def main() -> int:
    program = (
        sys.argv[1]
        if len(sys.argv) > 1
        else str(Path(__file__).resolve().parents[1] / "build/release/megabuild")
    )
    cases = [
        ("1 GB of compiler output", plain, 1000, True),
        ("1 GB with timestamps and colours", from_ci, 1000, True),
        ("one line of 50 MB", one_line, 50, False),
        ("50 MB in which every line is an error", errors, 50, False),
    ]
    missed = False
    for name, block, megabytes, has_speed_target in cases:
        speed, cpu_speed, memory = measure(program, block, megabytes)
        print(
            f"{name}: {speed:.0f} MB/s ({cpu_speed:.0f} by CPU time), "
            f"at most {memory:.0f} MB of memory",
            flush=True,
        )
        missed |= memory > MOST_MEMORY or (has_speed_target and cpu_speed < LEAST_SPEED)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
