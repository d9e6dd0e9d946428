"""Interrupts, locks, the jobserver and the terminal."""

import contextlib
import os
import pty
import re
import signal
import subprocess
from pathlib import Path

import pytest
from projects import processes_of, wait_until


def with_steps(project, script, *steps):
    project.add_steps(script, *steps)
    project.change(matrix={"python": ["3.12"]})


@contextlib.contextmanager
def started(project, log, *arguments):
    with (
        log.open("w") as stream,
        subprocess.Popen(project.command(*arguments), stdout=stream, stderr=stream) as process,
    ):
        try:
            yield process
        finally:
            process.kill()


@pytest.mark.parametrize(("how", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_a_stopped_build_leaves_no_process_and_resumes(built, how, status):
    waiting, go_on = built.folder / "waiting", built.folder / "go-on"
    with_steps(built, f"touch {waiting}; until test -e {go_on}; do sleep 0.2; done", "wait")
    built.replace("source/base.c", "40", "50")
    with started(built, built.folder / "first.log") as process:
        wait_until(lambda: waiting.exists() or process.poll() is not None)
        assert {"ninja", "sccache", "rattler-build"} <= set(processes_of(built).values())
        process.send_signal(how)
        assert process.wait() == status
    if how == signal.SIGKILL:
        wait_until(lambda: not processes_of(built))
    assert processes_of(built) == {}
    assert built.index() == {}
    log = (built.output / "logs/megabuild.log").read_text()
    assert not Path(re.search(r"--recipe (/tmp/megabuild-\w+)", log)[1]).exists()

    if how == signal.SIGKILL:
        go_on.touch()
        report = built.build()
        core = report["core"]
        assert (core["cache_hits"] + core["reused_objects"], core["cache_misses"]) == (3, 0)
        assert built.facts("3.12")["answer"] == 52
    else:
        assert "cancelled" in (built.folder / "first.log").read_text()


def test_a_second_run_waits_for_the_first(built):
    waiting, go_on = built.folder / "waiting", built.folder / "go-on"
    built.change(
        bindings={"before": [f"touch {waiting}; until test -e {go_on}; do sleep 0.2; done"]}
    )
    arguments, log = ("--no-refresh", "--only=python=3.12"), built.folder / "second.log"
    with started(built, built.folder / "first.log", *arguments) as first:
        wait_until(lambda: waiting.exists() or first.poll() is not None)
        with started(built, log, *arguments) as second:
            wait_until(
                lambda: (
                    "Waiting for another megabuild" in log.read_text() or second.poll() is not None
                )
            )
            go_on.touch()
            assert (first.wait(), second.wait()) == (0, 0)
    assert "4 up to date" in log.read_text()


def test_the_jobserver_is_used_to_the_full_and_no_further(tiny):
    # Each step waits until three have started. The build then fails before it packages anything.
    record, fails = tiny.folder / "steps.txt", tiny.folder / "fails"
    script = f"""
        echo 1 >>{record}
        for attempt in $(seq 300); do
            test "$(grep -c '^1' {record})" -ge 3 && break; sleep 0.1
        done
        sleep 1; echo -1 >>{record}
    """
    with_steps(tiny, script, *"abcdef")
    tiny.change(core={"after": [f"test -e {fails}"]})
    tiny.build("--jobs=3", status=1)
    changes = [int(line) for line in record.read_text().split()]
    assert (len(changes), max(sum(changes[:end]) for end in range(len(changes)))) == (12, 3)


def test_a_terminal_gets_live_lines(built):
    built.change(bindings={"after": ["sleep 1; exit 1"]})
    ours, theirs = pty.openpty()
    command = built.command("--no-refresh", "--only=python=3.12")
    shown = b""
    with subprocess.Popen(
        command, stdout=theirs, stderr=theirs, env={**os.environ, "TERM": "xterm"}
    ):
        os.close(theirs)
        with contextlib.suppress(OSError):
            while part := os.read(ours, 4096):
                shown += part
    os.close(ours)
    assert b"[2/4] linux-64 bindings 3.12: " in shown
    assert b", 1 of 1 from the cache\r\n\r\x1b[1A" in shown
