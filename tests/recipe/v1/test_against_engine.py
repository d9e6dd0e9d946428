"""matrix takes the expressions and names that the real rattler-build takes, and no others."""

import json
import subprocess
from pathlib import Path

import pytest
from folders import write
from projects import PROGRAM, tool

TAKEN = [
    '{"a": 1}.a',
    "v * 2",
    'v | split(".") | first',
    '(v | split("."))[:2] | join("_")',
    'v | split(".") | sort(reverse=true) | join',
    'v | replace(".", "")',
    '"" | default("x", true)',
    'nope | default("x")',
    '"1.5" | int',
    "v | version_to_buildstring",
    'v is startingwith("1")',
    "v is sequence",
    "true is number",
    "1 in v",
    "4 not in v",
    "(1, 2) | length",
    "7 // 2",
    "v.upper() if false else 1",
    'match(v, ">=1,<2|3.*")',
    'match(v, "!=1.2.*")',
    'match(v, "~=1.2")',
    'env.get("NOT_SET", default="x")',
    "is_unix(target_platform)",
]

REFUSED = [
    'v.split(".")[0]',
    "v.upper()",
    '{"a": 1}.get("a")',
    '"%s" % v',
    "range(3) | first",
    "dict(a=1).a",
    "v | string",
    "v | title",
    'v | d("x")',
    'v | replace(".", "", 1)',
    'v | split(".") | join(d="_")',
    'v | split(".") | sort(true) | join',
    '"x" | int(3)',
    "v is iterable",
    "4 is divisibleby(2)",
    "1, 2",
    "+1",
    "2 ** -1",
    'match(v, "1.2")',
    'match(v, ">=1.*")',
    'match(v, ">= 1")',
    'match(v, spec=">=1")',
    'compiler(language="c")',
    'pin_subpackage("a", "x.x")',
    'pin_subpackage("a", max_pin="x.x")',
    'pin_subpackage("a", exact=true, upper_bound="x")',
    'pin_subpackage("a b")',
    'env.get("NOT_SET", "x")',
    'is_linux("linux")',
]


def render_with_both(
    folder: Path, recipe: str
) -> tuple[subprocess.CompletedProcess[str], subprocess.CompletedProcess[str]]:
    """What megabuild's matrix and the engine make of a recipe."""
    write(
        folder,
        {
            "recipe/recipe.yaml": recipe,
            "conda-forge.yml": "conda_build_tool: rattler-build\nprovider: {osx: None, win: None}",
            "pinning.yaml": "",
        },
    )
    ours, theirs = (
        subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
        for command in (
            [PROGRAM, "matrix", "--json", "-e", "pinning.yaml"],
            [
                tool("rattler-build"),
                "build",
                "--render-only",
                "--target-platform",
                "linux-64",
                "-r",
                "recipe",
            ],
        )
    )
    return ours, theirs


def recipe_with(expression: str) -> str:
    entry = json.dumps("x${{ " + expression + " }}")
    return (
        f'context:\n  v: "1.2.3"\n  result: {entry}\n'
        "package:\n  name: ${{ result | lower }}\n  version: '1'\n"
    )


@pytest.mark.parametrize("expression", TAKEN)
def test_an_expression_gives_the_engines_value(tmp_path: Path, expression: str) -> None:
    ours, theirs = render_with_both(tmp_path, recipe_with(expression))
    assert (ours.returncode, theirs.returncode) == (0, 0), ours.stderr + theirs.stderr
    assert json.dumps(json.loads(theirs.stdout)[0]["recipe"]["package"]["name"]) in ours.stdout


@pytest.mark.parametrize("expression", REFUSED)
def test_an_expression_that_the_engine_refuses_is_refused(tmp_path: Path, expression: str) -> None:
    recipe = recipe_with(expression).replace("${{ result | lower }}", "a")
    ours, theirs = render_with_both(tmp_path, recipe)
    assert theirs.returncode != 0
    assert ours.returncode == 2
    assert "recipe.yaml:3: error" in ours.stderr


@pytest.mark.parametrize(
    ("name", "version"),
    [("a_b.c-d", "1!2.0rc1+cu12"), ("_a", "1_2"), ("a b", "1"), ("é", "1"), ("a+b", "1")]
    + [("a", version) for version in ("1 2", "1..2", "1.", "1.*", "1+", "1+a+b", "a!1", "_1")],
)
def test_names_and_versions_are_judged_alike(tmp_path: Path, name: str, version: str) -> None:
    ours, theirs = render_with_both(tmp_path, f'package: {{name: "{name}", version: "{version}"}}')
    assert ours.returncode == (2 if theirs.returncode else 0), ours.stderr
