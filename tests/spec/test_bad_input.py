"""Bad input gets its file, line, cause and a suggestion, exit status 2, and changes no file."""

import os

import pytest
from folders import contents
from projects import Tiny, run


@pytest.mark.parametrize(
    ("old", "new", "line", "cause", "hint"),
    [
        (
            "requirements:",
            "requirments:",
            10,
            "unknown key 'requirments'",
            "did you mean 'requirements'?",
        ),
        (
            "  component: python",
            "  componet: python",
            18,
            "unknown key 'componet' in 'bindings'",
            "'component'",
        ),
        (
            "name: tiny",
            "name: tiny\nimports: [tiny]",
            3,
            "unknown key 'imports'",
            "'bindings.imports'",
        ),
        ("  python:", "  pyhton:", 6, "unknown key 'pyhton' in 'matrix'", "did you mean 'python'?"),
        ('version: "1.0"', "version: [1, 0]", 3, "'version' must be text, not a list", "quote"),
        ('version: "1.0"', "version: 1.0-rc1", 3, "not a conda version", "no dash"),
        ('version: "1.0"', "version: ${{ major }}.2", 3, "cannot be an expression", "write it out"),
        (
            "  component: python",
            "  env: {CFLAGS: -DA}",
            18,
            "keep its compiler and linker flags",
            "under 'build'",
        ),
        ("  component: core", "\tcomponent: core", 13, "invalid YAML", "has tabs"),
        ("{FLAVOR: plain}", "FLAVOR=plain", 9, "'build.defines' must be a map", "NAME: value"),
        ("name: tiny", "name: tiny\nresources: {disk: lots}", 3, "must be a size", "16GB"),
        ('["3.12", "3.13"]', "[]", 6, "the matrix is empty", "list a value"),
        ('  python: ["3.12", "3.13"]', "  {}", 6, "the matrix is empty", "add an axis"),
        (
            '["3.12", "3.13"]',
            "[3.12]\n  platform: [osx-arm64]\n  blas: [mkl]",
            6,
            "mkl does not exist on osx",
            "add a",
        ),
        ('["3.12", "3.13"]', "[3.1]", 6, "'3.1' is not a known value", "did you mean '3.10'?"),
        (
            '["3.12", "3.13"]',
            "[3.12]\n  exclude: [{python: 3.11}]",
            7,
            "has no python '3.11'",
            "choose from 3.12",
        ),
        ('["3.12", "3.13"]', "[3.12]\n  arm: [sbsa]", 7, "kinds of CUDA", "add the axis 'cuda'"),
        (
            "{path: source}",
            "{path: sorce}",
            4,
            "the source 'sorce' does not exist",
            "did you mean 'source'?",
        ),
        ("{path: source}", "{url: file:///a.tar.gz}", 4, "needs its checksum", "sha256"),
        (
            "FLAVOR: plain",
            'FLAVOR: "${{ versoin }}"',
            9,
            "unknown name 'versoin'",
            "did you mean 'version'?",
        ),
        (
            "FLAVOR: plain",
            'FLAVOR: "${{ python }}"',
            9,
            "cannot depend on 'python'",
            "under 'bindings'",
        ),
        ("host: [offset]", "run: [python]", 11, "serves every Python", "bindings.requirements.run"),
        (
            "host: [offset]",
            "host: [offset >=>1]",
            11,
            "rattler-build refuses this",
            "valid in recipe.yaml",
        ),
        (
            "schema_version: 1",
            "schema_version: 2\nnovelty: 1",
            1,
            "schema_version 2",
            "use a newer megabuild",
        ),
        ("name: tiny", "name: tiny\nname: other", 3, "'name'", "merge it with the one on line 2"),
    ],
)
def test_a_fault_in_the_spec(tmp_path, old, new, line, cause, hint):
    project = Tiny(tmp_path)
    project.replace("megabuild.yaml", old, new)
    before = contents(tmp_path)
    message = run(*project.command(), status=2).stderr
    assert f"megabuild.yaml:{line}" in message
    assert cause in message
    assert hint in message.partition("hint:")[2]
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("argument", "expected"),
    [
        ("--only=python=3.11", ["megabuild.yaml:6", "3.11", "3.12, 3.13"]),
        ("--only=pyton=3.12", ["megabuild.yaml:6", "did you mean 'python'?"]),
        ("--only=python", ["takes KEY=VALUE"]),
        ("--job=linux64", ["did you mean 'linux-64'?"]),
        ("--dry-rum", ["did you mean '--dry-run'?"]),
    ],
)
def test_a_fault_on_the_command_line(tmp_path, argument, expected):
    project = Tiny(tmp_path)
    before = contents(tmp_path)
    message = run(*project.command(argument), status=2).stderr
    assert [part for part in expected if part not in message] == []
    assert contents(tmp_path) == before


def test_a_missing_tool(tmp_path):
    project = Tiny(tmp_path)
    before = contents(tmp_path)
    message = run(*project.command(), status=2, env={**os.environ, "PATH": ""}).stderr
    assert "is needed to build, and is not on PATH" in message
    assert "conda install -c conda-forge" in message
    assert contents(tmp_path) == before
