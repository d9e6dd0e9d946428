"""Help, the version, and the tools that a build needs."""

import os
import re
import shlex
import shutil
import subprocess

import pytest
from projects import PROGRAM, ROOT, Tiny, run, tool

COMMANDS = (
    "init",
    "compare",
    "matrix",
    "generate",
    "rerender",
    "build",
    "schema",
    "place",
    "clean",
    "diagnose",
    "lint",
    "completion",
)


def test_the_version_names_the_commit():
    commit = run("git", "-C", ROOT, "rev-parse", "--short=12", "HEAD").stdout.strip()
    assert run(PROGRAM, "--version").stdout.endswith(f" (commit {commit})\n")


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_has_examples_that_the_command_line_takes(command):
    examples = re.findall(
        r"^  megabuild (.*)", run(PROGRAM, *command.split(), "--help").stdout, re.MULTILINE
    )
    assert examples
    for example in examples:
        words = shlex.split(re.sub(" [<>] .*", "", example))
        assert words[0] == command or not command
        flags = (
            run(PROGRAM, words[0], "--help")
            .stdout.partition("Examples:")[0]
            .replace(",", " ")
            .split()
        )
        assert {word for word in words if word.startswith("--")} <= set(flags)


@pytest.mark.parametrize(
    ("name", "answer", "status", "message"),
    [
        ("rattler-build", "rattler-build 0.9.0", 2, "is version 0.9.0, and 0.63 is needed"),
        ("sccache", "sccache 0.8.2", 2, "is version 0.8.2, and 0.11 is needed"),
        ("sccache", "", 2, "does not tell its version"),
        ("sccache", "sccache 0.110.0", 0, "is version 0.110.0, and megabuild is tested with 0.11"),
    ],
)
def test_another_version_of_a_tool_is_named(tmp_path, name, answer, status, message):
    folder = tmp_path / "tools" / "bin"
    folder.mkdir(parents=True)
    for other in {"rattler-build", "sccache"} - {name}:
        (folder / other).symlink_to(tool(other))
    (folder / name).write_text(f"#!{shutil.which('sh')}\necho {answer}\n")
    (folder / name).chmod(0o755)
    variables = {**os.environ, "PATH": f"{folder}:{os.environ['PATH']}"}
    process = subprocess.run(
        Tiny(tmp_path).command("--dry-run"), env=variables, capture_output=True, text=True
    )
    assert process.returncode == status, process.stderr
    assert message in process.stderr
