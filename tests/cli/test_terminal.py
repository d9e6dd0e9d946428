"""Colour, the width of tables, and completion in real shells."""

import contextlib
import os
import pty
import select
import shutil
import subprocess
import termios

import pytest
from folders import write
from projects import PROGRAM, ROOT, run

MINITORCH = ROOT / "recipes/minitorch"


def on_terminal(*arguments, columns=80, streams=("stdout", "stderr"), **variables):
    """All that megabuild prints on a terminal, and then all that it prints into pipes."""
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, columns))
    process = subprocess.Popen(
        [PROGRAM, *arguments],
        env={**os.environ, "TERM": "xterm", "NO_COLOR": "", **variables},
        **{name: theirs if name in streams else subprocess.PIPE for name in ("stdout", "stderr")},
    )
    os.close(theirs)
    shown = b""
    with contextlib.suppress(OSError):
        while part := os.read(ours, 4096):
            shown += part
    os.close(ours)
    return shown.decode(), b"".join(filter(None, process.communicate())).decode()


def test_only_a_terminal_gets_colour(tmp_path):
    assert "\x1b[31merror:\x1b[0m" in on_terminal("matrix", tmp_path)[0]
    assert "\x1b[1mJOB" in on_terminal("matrix", MINITORCH)[0]
    assert "error: " in on_terminal("matrix", tmp_path, streams=["stdout"])[1]
    assert "\nJOB " in on_terminal("matrix", MINITORCH, streams=["stderr"])[1]
    assert "\x1b" not in on_terminal("matrix", MINITORCH, "--json")[0]


@pytest.mark.parametrize("variables", [{"NO_COLOR": "1"}, {"TERM": "dumb"}])
def test_colour_can_be_refused(tmp_path, variables):
    assert "\nJOB " in on_terminal("matrix", MINITORCH, **variables)[0]
    assert ": error: " in on_terminal("matrix", tmp_path, **variables)[0]


@pytest.mark.parametrize("columns", [40, 80])
def test_a_specs_matrix_fits(columns):
    lines = on_terminal("matrix", MINITORCH, columns=columns, NO_COLOR="1")[0].splitlines()
    assert max(map(len, lines)) <= columns
    assert sum(line.startswith("linux-64_cuda129_mkl ") for line in lines) == 1
    assert "minitorch-gpu" in "".join(lines)


def test_long_names_give_way_to_their_values(tmp_path):
    keys = [f"a_rather_long_key_{number}" for number in range(5)]
    recipe = f"package: {{name: demo, version: '1'}}\nrequirements: {{host: {keys}}}\n"
    pins = "".join(f"{key}:\n- '1'\n- '2'\n" for key in keys)
    pins += "zip_keys:\n-\n" + "".join(f"  - {key}\n" for key in keys)
    write(tmp_path, {"recipe/recipe.yaml": recipe, "pins.yaml": pins})
    command = ("matrix", tmp_path, "-e", tmp_path / "pins.yaml")
    lines = on_terminal(*command, NO_COLOR="1")[0].splitlines()
    assert max(map(len, lines)) <= 80
    assert [line.split() for line in lines[2:4]] == [["PLATFORM", keys[0].upper()], ["osx-64", "1"]]
    assert "linux_64_" + "".join(f"{key}1" for key in keys) in on_terminal(*command, "--wide")[0]


SHELLS = {
    "bash": (["--norc"], 'eval "$(megabuild completion bash)"'),
    "zsh": (["-f"], "autoload -U compinit; compinit -u -D; source <(megabuild completion zsh)"),
    "fish": (["--no-config"], "megabuild completion fish | source"),
}
COMPLETED = {
    "rer": "rerender",
    "rerender --no-ch": "rerender --no-check-uptodate",
    "place --format gith": "place --format github",
    "place --format=gith": "place --format=github",
    "build --job lin": "build --job linux_64_",
    "completion z": "completion zsh",
    "diagnose bui": "diagnose build.log",
}


@pytest.mark.parametrize("shell", SHELLS)
def test_tab_completes(tmp_path, shell):
    program = shutil.which(shell) or pytest.skip(f"{shell} is not installed")
    # It notes each finished command line, in place of running it.
    spy = f"""#!/bin/sh
case $* in --complete*) ;; *) [ ! -e ready ] || {{ echo "$*" >>typed; echo noted; exit; }} ;; esac
exec '{PROGRAM}' "$@"
"""
    write(tmp_path, {"bin/megabuild": spy, "build.log": "", ".ci_support/linux_64_.yaml": ""})
    (tmp_path / "bin/megabuild").chmod(0o755)
    flags, set_up = SHELLS[shell]
    variables = {"PATH": f"{tmp_path}/bin:/usr/bin:/bin", "HOME": str(tmp_path), "TERM": "dumb"}
    ours, theirs = pty.openpty()
    process = subprocess.Popen(
        ["setsid", "--ctty", program, *flags, "-i"],
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        cwd=tmp_path,
        env=variables,
    )

    def enter(line):
        os.write(ours, f"{line}\n".encode())
        shown = b""
        while b"noted" not in shown:
            assert select.select([ours], [], [], 120)[0], shown
            shown += os.read(ours, 4096)

    try:
        enter(f"{set_up}; touch ready; megabuild started")
        for start in COMPLETED:
            enter(f"megabuild {start}\t")
    finally:
        process.kill()
        process.wait()
        os.close(ours)
        os.close(theirs)
    assert (tmp_path / "typed").read_text().splitlines() == ["started", *COMPLETED.values()]


def test_the_hidden_command_is_not_offered():
    assert run(PROGRAM, "--complete", "c").stdout.split() == ["clean", "compare", "completion"]
